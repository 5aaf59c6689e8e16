/* Written by Prestate beside its JUnit tests: the words of those in which threads race.
 *
 * Such a test is played for many rounds (PRESTATE_ROUNDS in the environment), each on a fresh system.
 * The replies are kept, and a round passes if some order of the calls explains them and the final
 * state. */
import static org.junit.jupiter.api.Assertions.fail;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.function.ThrowingSupplier;

final class PrestateRace {
    private static final int READY = 1;
    private static final int GONE = 2;
    private static final int USUAL_ROUNDS = 200;
    private static final long HANG_MILLISECONDS = 20_000;
    private static final int SPINS_BETWEEN_YIELDS = 2_000;
    private static final int DELAY_BITS = 12;
    private static final int HEAD_START_BITS = 4;

    /** A call, and once it is made, its reply. */
    static final class Call {
        private final ThrowingSupplier<Object> body;
        private Object result;
        private Throwable thrown;

        private Call(ThrowingSupplier<Object> body) {
            this.body = body;
        }

        private void make() {
            try {
                result = body.get();
            } catch (Throwable any) {
                thrown = any;
            }
        }
    }

    private final List<Call> calls = new ArrayList<>();
    private final List<String> objections = new ArrayList<>();
    private Prestate.Oracle oracle;
    private Prestate.Oracle trial;
    private boolean isExplained;
    private int round;
    private int firstStep;
    private int step;

    Call ask(ThrowingSupplier<Object> body) {
        return new Call(body);
    }

    Call tell(Executable body) {
        return new Call(() -> {
            body.execute();
            return null;
        });
    }

    /** Judges the round before, if there was one. */
    boolean goesOn() {
        if (round > 0 && !isExplained) {
            fail("Round " + round + ": no order of the calls explains what happened.\n"
                    + String.join("\n", objections));
        }
        String wanted = System.getenv().getOrDefault("PRESTATE_ROUNDS", "");
        return round < (wanted.isEmpty() ? USUAL_ROUNDS : Math.max(1, Integer.parseInt(wanted)));
    }

    void begin(Prestate.Oracle fresh) {
        oracle = fresh;
        round++;
        isExplained = false;
        calls.clear();
        objections.clear();
    }

    /** The step is the first one's number. */
    void atOnce(int step, Call... racers) throws Exception {
        oracle.checkState();
        firstStep = step;
        AtomicInteger signal = new AtomicInteger();
        List<Thread> threads = new ArrayList<>();
        for (Call call : racers) {
            boolean leads = call == racers[(round - 1) % racers.length];
            Thread thread = new Thread(() -> race(call, leads, signal));
            thread.setDaemon(true);
            thread.start();
            threads.add(thread);
            calls.add(call);
        }
        for (Thread thread : threads) {
            thread.join(HANG_MILLISECONDS);
            if (thread.isAlive()) {
                fail("Round " + round + ": in the race, the system hangs");
            }
        }
    }

    /** The leader waits for the other to come, and that one for the leader to go. */
    private static void race(Call call, boolean leads, AtomicInteger signal) {
        ThreadLocalRandom dice = ThreadLocalRandom.current();
        int delay = dice.nextInt(1 << dice.nextInt(leads ? HEAD_START_BITS : DELAY_BITS));
        if (!leads) {
            signal.set(READY);
        }
        for (int spins = 1; signal.get() != (leads ? READY : GONE); spins++) {
            if (spins % SPINS_BETWEEN_YIELDS == 0) {
                Thread.yield();
            }
        }
        signal.set(GONE);
        for (int spins = 0; spins < delay; spins++) {
            Thread.onSpinWait();
        }
        call.make();
    }

    void then(Call call) {
        call.make();
        calls.add(call);
    }

    /** It is tried on a copy of what was known before the race. */
    void order(String title, Executable replies) {
        trial = oracle.copy();
        try {
            replies.execute();
            trial.checkState();
            isExplained = true;
        } catch (Throwable objection) {
            objections.add("Step " + step + ", in the order " + title + ":\n  "
                    + (objection instanceof AssertionError ? objection.getMessage() : objection));
        }
    }

    void reply(int number, Prestate.Expectation... expectations) throws Throwable {
        step = number;
        Call call = calls.get(number - firstStep);
        trial.judge(call.result, call.thrown, expectations);
    }
}
