/* Written by Prestate beside its JUnit tests: the words for a system that chooses, speaks or waits.
 *
 * Such a test goes in turns. It acts or waits, and then holds all that it sees against each way that
 * the model allows: it goes on after expect() or allow(), and is skipped after skipIf(). Once it is
 * in doubt about the way that the system took, what would fail it skips it. */
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.function.ThrowingSupplier;
import org.opentest4j.TestAbortedException;

@ExtendWith(PrestateOpen.Retries.class)
abstract class PrestateOpen extends Prestate {
    /** The milliseconds that a real clock may be late. */
    private static final long SLACK = 50;

    private static final int TRIES = 20;

    /** Replaces the system with a fresh one. */
    abstract void startOver() throws Throwable;

    abstract Adapter adapter();

    /** A system that lawfully left a test's path may keep to it next time. Tries on a real clock
     * would each sleep. */
    static final class Retries implements InvocationInterceptor {
        @Override
        public void interceptTestMethod(Invocation<Void> first,
                ReflectiveInvocationContext<Method> test, ExtensionContext context) throws Throwable {
            var tests = (PrestateOpen) context.getRequiredTestInstances().getAllInstances().get(0);
            Executable attempt = first::proceed;
            for (int tries = 1; ; tries++) {
                try {
                    attempt.execute();
                    return;
                } catch (TestAbortedException skip) {
                    if (tries == TRIES || tests.adapter().hasRealClock) {
                        throw skip;
                    }
                }
                tests.startOver();
                attempt = () -> invoke(test);
            }
        }

        private static void invoke(ReflectiveInvocationContext<Method> test) throws Throwable {
            try {
                test.getExecutable().setAccessible(true);
                test.getExecutable().invoke(test.getTarget().orElseThrow());
            } catch (InvocationTargetException wrapped) {
                throw wrapped.getCause();
            }
        }
    }

    private record Seen(State state, List<Output> outputs, Object actions) {}

    static final class OpenOracle extends Oracle {
        private final Map<String, Object> chosen = new HashMap<>();
        private final List<String> allowed = new ArrayList<>();
        private String doubt;
        private Seen seen;
        /** Those that the way at hand has yet to explain. */
        private List<Output> outputs;
        private Oracle rejoined;
        private String strayed;

        OpenOracle(Adapter adapter) {
            super(adapter);
        }

        void act(Executable call) throws Throwable {
            ask(() -> {
                call.execute();
                return null;
            });
        }

        void ask(ThrowingSupplier<Object> call) throws Throwable {
            if (!isChecked) {
                expect();
            }
            makeCall(call);
        }

        void pause(long milliseconds) throws Exception {
            adapter.letTimePass(milliseconds + (adapter.hasRealClock ? SLACK : 0));
        }

        void bind(String name, List<Object> path) {
            Object value = result;
            for (Object key : path) {
                value = value instanceof Map<?, ?> parts ? parts.get(key)
                        : value instanceof List<?> items && key instanceof Integer at && at < items.size()
                        ? items.get(at) : value == UNOBSERVED ? value : null;
            }
            doubt = value == UNOBSERVED ? "the adapter does not tell " + name : doubt;
            chosen.put(name, value);
        }

        String chosenText(String name) {
            return chosen.get(name) instanceof String text ? text : "";
        }

        long chosenLong(String name) {
            return chosen.get(name) instanceof Number number ? number.longValue() : 0;
        }

        int chosenInt(String name) {
            return (int) chosenLong(name);
        }

        /** Takes that way. Returns what speaks against it, or null. */
        private Throwable take(Expectation[] expectations) throws Exception {
            if (seen == null) {
                seen = new Seen(adapter.observe(), takeOutputs(adapter), takeActions(adapter));
            }
            outputs = new ArrayList<>(seen.outputs());
            actions.clear();
            try {
                given(expectations);
                if (!outputs.isEmpty()) {
                    fail("expected no further output, actual " + outputs.get(0));
                }
                if (hasActions && isChecked) {
                    check("the actions", actions, seen.actions());
                }
                compareState(seen.state());
                return null;
            } catch (Throwable objection) {
                return objection;
            }
        }

        /** What would be known after that way; null if it does not fit. */
        private Oracle attempt(String words, Expectation[] expectations) throws Exception {
            allowed.add(words);
            Oracle before = copy();
            Oracle after = take(expectations) == null ? copy() : null;
            adopt(before);
            return after;
        }

        void allow(String words, Expectation... expectations) throws Exception {
            rejoined = rejoined != null ? rejoined : attempt(words, expectations);
        }

        void skipIf(String words, Expectation... expectations) throws Exception {
            strayed = attempt(words, expectations) != null ? words : strayed;
        }

        void expect(Expectation... expectations) throws Throwable {
            Throwable objection = rejoined == null ? take(expectations) : null;
            if (objection != null) {
                assumeTrue(strayed == null, "the system took another way: " + strayed);
                assumeTrue(doubt == null, "the system may have taken another way: " + doubt);
                if (!allowed.isEmpty()) {
                    fail(objection.getMessage() + "\nnor does any other way fit: "
                            + String.join("; ", allowed), objection);
                }
                throw objection;
            }
            if (rejoined != null) {
                adopt(rejoined);
            }
            doubt = strayed != null ? "what the adapter reports also fits " + strayed : doubt;
            isChecked = true;
            allowed.clear();
            seen = null;
            rejoined = null;
            strayed = null;
        }

        @Override
        void query(ThrowingSupplier<Object> call, Expectation... expectations) throws Throwable {
            ask(call);
            expect(expectations);
        }
    }

    static Expectation says(String operation, Map<String, Object> args) {
        return oracle -> {
            List<Output> outputs = ((OpenOracle) oracle).outputs;
            if (outputs.isEmpty() || !outputs.get(0).operation().equals(operation)) {
                fail("expected the output " + operation + ", actual "
                        + (outputs.isEmpty() ? "none" : outputs.get(0)));
            }
            oracle.check("the output " + operation, args, outputs.remove(0).args());
        };
    }

    static Expectation isNoneOf(String name, List<Object> others) {
        return oracle -> {
            Object value = ((OpenOracle) oracle).chosen.get(name);
            if (others.stream().anyMatch(other -> other.toString().equals(String.valueOf(value)))) {
                fail(name + ": expected a new value, actual " + value);
            }
        };
    }

    static Expectation rests() {
        return oracle -> {};
    }

    static Expectation unsure() {
        return oracle -> ((OpenOracle) oracle).doubt = "the model allows more than a test can list";
    }

    static Expectation needsFakeClock() {
        return oracle -> {
            if (oracle.adapter.hasRealClock) {
                ((OpenOracle) oracle).doubt = "only 'prestate run' can judge deadlines on a real clock";
            }
        };
    }
}
