import java.util.Collection;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;

class KioskAdapter extends Prestate.Adapter {
    private static final String FAULT = System.getenv().getOrDefault("FAULT", "");
    private static final Random DICE = new Random(Long.parseLong(System.getenv().getOrDefault("SEED", "0")));
    private static final long MINUTE = 60000;
    private static final long NEVER = Long.MAX_VALUE;

    private final Set<String> tokens = new TreeSet<>();
    private final Set<String> prizes = new TreeSet<>();
    private final Set<String> won = new TreeSet<>();
    private long now;
    private long shipsAt = NEVER;
    private long dimsAt = NEVER;

    private static <T> T anyOf(Collection<T> items) {
        return List.copyOf(items).get(DICE.nextInt(items.size()));
    }

    private static long between(long least, long most) {
        return anyOf(List.of(least, most, DICE.nextLong(least, most)));
    }

    Object login() {
        String token = FAULT.equals("token") ? "same" : "t" + DICE.nextLong();
        tokens.add(token);
        return Prestate.fields("token", token);
    }

    void logout(String token) {
        if (!tokens.remove(token)) {
            throw new Prestate.Refused(FAULT.equals("code") ? "EPERM" : anyOf(List.of("ENOENT", "EINVAL")));
        }
    }

    void stock(String prize) {
        if (dimsAt != NEVER && !FAULT.equals("calm") && DICE.nextInt(10) < 3) {
            throw new Prestate.Refused("EBUSY");
        }
        prizes.add(prize);
    }

    Object draw() {
        if (prizes.isEmpty()) {
            throw new Prestate.Refused();
        }
        String prize = anyOf(prizes);
        prizes.remove(prize);
        won.add(prize);
        if (shipsAt == NEVER && !FAULT.equals("silent")) {
            shipsAt = now + between(0, 1000);
        }
        letTimePass(0);
        return prize;
    }

    void touch() {
        dimsAt = now + (FAULT.equals("early") ? MINUTE : between(30 * MINUTE, 40 * MINUTE));
    }

    @Override
    void letTimePass(long milliseconds) {
        now += milliseconds;
        while (shipsAt <= now) {
            String prize = anyOf(won);
            won.remove(prize);
            noteOutput("shipped", "prize", prize);
            shipsAt = won.isEmpty() ? NEVER : shipsAt + between(0, 1000);
        }
        dimsAt = dimsAt <= now ? NEVER : dimsAt;
    }

    @Override
    Prestate.State observe() {
        return new Prestate.State().variable("tokens", tokens).variable("prizes", prizes)
                .active(dimsAt == NEVER ? "Dark" : "Lit");
    }
}
