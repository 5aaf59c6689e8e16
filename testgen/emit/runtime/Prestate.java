/* Written by Prestate beside its JUnit tests: what they and their adapter are written in.
 *
 * A step of a test makes a call, says what it answers and what it changes, and then checks the whole
 * state. Tests call objects by names of their own, which the Oracle pairs with the system's. */
import static org.junit.jupiter.api.Assertions.fail;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.function.ThrowingSupplier;

abstract class Prestate {
    /** Stands for a variable or a field that cannot be seen. */
    static final Object UNOBSERVED = new Object();

    /** The system refuses the call, with a code and a result if the model names them. */
    static class Refused extends RuntimeException {
        private static final long serialVersionUID = 1;
        private transient Object refusalResult;

        Refused() {}

        Refused(String code) {
            super(code);
        }

        Refused(String code, Object result) {
            super(code);
            refusalResult = result;
        }
    }

    /** An object. A link holds the name of another, and a many link a collection of names. */
    record Thing(String kind, Map<String, Object> fields) {}

    /** Objects go by whatever names the system has for them. Set a part to null if it is unseen. */
    static class State {
        Map<String, Object> variables = new LinkedHashMap<>();
        List<String> active = new ArrayList<>();
        Map<Object, Thing> objects = new LinkedHashMap<>();

        State variable(String name, Object value) {
            variables.put(name, value);
            return this;
        }

        State active(String name) {
            active.add(name);
            return this;
        }

        State object(Object name, String kind, Map<String, Object> fields) {
            objects.put(name, new Thing(kind, fields));
            return this;
        }
    }

    record Output(String operation, Map<String, Object> args) {}

    abstract static class Adapter {
        /** Set it if time passes by itself, and not only in letTimePass(). */
        boolean hasRealClock;

        private final Queue<Output> outputs = new ConcurrentLinkedQueue<>();
        private final List<String> actions = Collections.synchronizedList(new ArrayList<>());
        private boolean ignoresActions;

        abstract State observe() throws Exception;

        /** The system's own exceptions that count as a refusal where the model names no code. */
        List<Class<?>> refusals() {
            return List.of();
        }

        /** Makes an opaque guard give this value. */
        void setInput(String name, boolean value) throws Exception {
            fail("setInput is not adapted yet");
        }

        /** For artificial preambles. The objects keep the names that they have in the state. */
        void setState(State state) throws Exception {
            fail("setState is not adapted yet");
        }

        /** Moves a fake clock, and lets the system do what falls due on the way. */
        void letTimePass(long milliseconds) throws Exception {
            if (!hasRealClock) {
                fail("letTimePass is not adapted yet");
            }
            Thread.sleep(milliseconds);
        }

        /** Tells of a step that the system has made by itself, with names and values in turn. */
        final void noteOutput(String operation, Object... args) {
            outputs.add(new Output(operation, fields(args)));
        }

        /** Ends the system after each test. */
        void tearDown() throws Exception {}

        /** Tells of an opaque effect that runs. */
        final void noteAction(String name) {
            actions.add(name);
        }

        final void ignoreActions() {
            ignoresActions = true;
        }
    }

    /** Not methods of the Adapter, where they could clash with a model's operations. */
    static Object takeActions(Adapter adapter) {
        List<String> taken = List.copyOf(adapter.actions);
        adapter.actions.clear();
        return adapter.ignoresActions ? UNOBSERVED : taken;
    }

    static List<Output> takeOutputs(Adapter adapter) {
        return Stream.generate(adapter.outputs::poll).takeWhile(Objects::nonNull).toList();
    }

    static Object resultOf(Refused refusal) {
        return refusal.refusalResult;
    }

    /** An object, by the test's name for it. */
    record Ref(String name) {}

    static Ref ref(String name) {
        return new Ref(name);
    }

    static List<Object> list(Object... items) {
        // Java passes list(null) as no array at all.
        return new ArrayList<>(Arrays.asList(items == null ? new Object[1] : items));
    }

    static Set<Object> set(Object... items) {
        return new LinkedHashSet<>(list(items));
    }

    /** From keys and values in turn. */
    static Map<String, Object> fields(Object... entries) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (int i = 0; i < entries.length; i += 2) {
            fields.put((String) entries[i], entries[i + 1]);
        }
        return fields;
    }

    /** From lists of a key and a value. */
    static Map<Object, Object> map(List<?>... pairs) {
        Map<Object, Object> map = new LinkedHashMap<>();
        for (List<?> pair : pairs) {
            map.put(pair.get(0), pair.get(1));
        }
        return map;
    }

    static BigDecimal decimal(String digits) {
        return new BigDecimal(digits);
    }

    /** A copy, with no Ref in it. */
    private static Object withNames(Object value, Function<String, Object> nameOf) {
        if (value instanceof Map<?, ?> parts) {
            Map<Object, Object> copy = new LinkedHashMap<>();
            parts.forEach((key, part) -> copy.put(withNames(key, nameOf), withNames(part, nameOf)));
            return copy;
        }
        if (value instanceof Collection<?> items) {
            Collection<Object> copy = value instanceof Set ? set() : list();
            items.forEach(item -> copy.add(withNames(item, nameOf)));
            return copy;
        }
        return value instanceof Ref ref ? nameOf.apply(ref.name()) : value;
    }

    /**
     * The system's names for a test's objects. An object gets one from a result or from the first
     * observation that has it, and keeps it. Where several that look alike appear together, each
     * has some possible names and a guess among them.
     */
    private static final class Names {
        final Map<Object, Object> own = new HashMap<>();
        /** Just the own name, once that is settled. */
        final Map<Object, List<Object>> possible = new HashMap<>();
        /** The classes whose objects need not keep their names. */
        final Set<String> renamable = new HashSet<>();
        /** These may take another name, if the next observation lacks theirs. */
        final Set<Object> moving = new HashSet<>();
        final List<String> differences = new ArrayList<>();

        void settle(Object name, Object ownName) {
            own.put(name, ownName);
            possible.put(name, list(new Object[] {ownName}));
        }

        int countPossible(Object name) {
            return possible.getOrDefault(name, List.of()).size();
        }

        boolean isPossible(Object name, Object ownName) {
            return !possible.containsKey(name) || possible.get(name).contains(ownName);
        }

        void dropGuesses() {
            own.keySet().removeIf(name -> countPossible(name) > 1);
        }

        /** What is passed is no longer a guess. */
        Object of(Object name) {
            if (own.containsKey(name)) {
                settle(name, own.get(name));
            }
            return own.getOrDefault(name, name);
        }

        /** From a result that agrees. A set does not tell which of its names is whose. */
        void learn(Object expected, Object actual) {
            if (expected instanceof Ref ref && actual != UNOBSERVED && actual != null) {
                settle(ref.name(), actual);
            } else if (expected instanceof Map<?, ?> parts && actual instanceof Map<?, ?> owns) {
                owns.forEach((key, part) -> learn(parts.get(key), part));
            } else if (expected instanceof List<?> items && actual instanceof List<?> owns) {
                IntStream.range(0, items.size()).forEach(i -> learn(items.get(i), owns.get(i)));
            }
        }

        /** An object that has no name yet agrees with any that is possible. */
        boolean agree(Object expected, Object actual) {
            if (actual == UNOBSERVED) {
                return true;
            }
            if (expected instanceof Ref ref) {
                return actual != null && (own.containsKey(ref.name())
                        ? actual.equals(own.get(ref.name())) : isPossible(ref.name(), actual));
            }
            if (expected instanceof Thing thing && actual instanceof Thing other) {
                return thing.kind().equals(other.kind()) && agree(thing.fields(), other.fields());
            }
            if (expected instanceof Map<?, ?> parts && actual instanceof Map<?, ?> owns) {
                return agree(pairsOf(parts), pairsOf(owns));
            }
            if (expected instanceof Set<?> items && actual instanceof Collection<?> owns) {
                return items.size() == owns.size() && items.stream().allMatch(
                        item -> owns.stream().anyMatch(other -> agree(item, other)));
            }
            if (expected instanceof List<?> items && actual instanceof List<?> owns) {
                return items.size() == owns.size() && IntStream.range(0, items.size())
                        .allMatch(i -> agree(items.get(i), owns.get(i)));
            }
            if (expected instanceof Number number && actual instanceof Number other) {
                return areEqual(number, other);
            }
            return Objects.equals(expected, actual instanceof Enum<?> e ? e.name() : actual);
        }

        private static Set<Object> pairsOf(Map<?, ?> map) {
            Set<Object> pairs = set();
            map.forEach((key, value) -> pairs.add(list(key, value)));
            return pairs;
        }

        /** A double stands for the decimal that it prints as, but an integer must be exact. */
        private static boolean areEqual(Number expected, Number actual) {
            boolean isBinary = actual instanceof Double || actual instanceof Float;
            if (isBinary && !Double.isFinite(actual.doubleValue())) {
                return false;
            }
            return decimal(expected.toString()).compareTo(
                    isBinary && !(expected instanceof BigDecimal)
                            ? new BigDecimal(actual.doubleValue()) : decimal(actual.toString())) == 0;
        }

        void compare(String what, Object expected, Object actual) {
            if (!agree(expected, actual)) {
                differences.add(
                        what + ": expected " + withNames(expected, this::of) + ", actual " + actual);
            }
        }

        void compareByKey(String owner, Map<String, ?> expected, Map<String, ?> actual) {
            expected.forEach((key, value) -> compare(
                    owner + key, value, actual.containsKey(key) ? actual.get(key) : "(not reported)"));
            actual.keySet().stream().filter(key -> !expected.containsKey(key))
                    .forEach(key -> differences.add(owner + key + ": not in the model"));
        }

        void report() {
            if (!differences.isEmpty()) {
                fail(String.join("\n", differences));
            }
        }
    }

    /** Pairs the expected objects with those of one observation. */
    private record Matching(Names names, Map<Object, Thing> expected, Map<Object, Thing> actual,
            Map<Object, Object> before) {
        void compare() {
            names.moving.stream().filter(name -> partnerOf(name) == null)
                    .forEach(names.possible::remove);
            names.moving.clear();
            names.dropGuesses();
            startOver(false);
            for (boolean hasSettled = true; hasSettled;) {
                hasSettled = unpaired().stream().filter(this::narrow).toList().size() > 0;
            }
            for (boolean withGuesses : new boolean[] {true, false}) {
                startOver(withGuesses);
                if (expected.size() == actual.size() && pair() && free().isEmpty()) {
                    settleTheDeleted();
                    return;
                }
            }
            startOver(true);
            pairRoughly(true);
            pairRoughly(false);
            listDifferences();
        }

        private List<Object> unpaired() {
            return expected.keySet().stream().filter(name -> !names.own.containsKey(name)).toList();
        }

        private Set<Object> free() {
            Set<Object> free = new LinkedHashSet<>(actual.keySet());
            expected.keySet().forEach(name -> free.remove(names.own.get(name)));
            return free;
        }

        private List<Object> couldBe(Object name) {
            return free().stream().filter(own -> names.isPossible(name, own)
                    && actual.get(own).kind().equals(expected.get(name).kind())).toList();
        }

        private List<Object> candidates(Object name) {
            return couldBe(name).stream()
                    .filter(own -> names.agree(expected.get(name), actual.get(own))).toList();
        }

        private void startOver(boolean withGuesses) {
            names.own.keySet().removeIf(
                    name -> expected.containsKey(name) && names.countPossible(name) != 1);
            for (Object name : unpaired()) {
                if (withGuesses && couldBe(name).contains(before.get(name))) {
                    names.own.put(name, before.get(name));
                }
            }
        }

        /** True if that settles its name. */
        private boolean narrow(Object name) {
            if (names.renamable.contains(expected.get(name).kind())) {
                return false;
            }
            List<Object> candidates = candidates(name);
            if (candidates.size() == 1) {
                names.settle(name, candidates.get(0));
            } else if (!candidates.isEmpty()) {
                names.possible.put(name, candidates);
            }
            return candidates.size() == 1;
        }

        private Thing partnerOf(Object name) {
            return names.own.containsKey(name) ? actual.get(names.own.get(name)) : null;
        }

        /** Backtracks, and always goes on with the object that has the fewest candidates. */
        private boolean pair() {
            Map<Object, List<Object>> candidates = new LinkedHashMap<>();
            for (Object name : expected.keySet()) {
                if (!names.own.containsKey(name)) {
                    candidates.put(name, candidates(name));
                } else if (!names.agree(expected.get(name), partnerOf(name))) {
                    return false;
                }
            }
            Object next = null;
            for (Object name : candidates.keySet()) {
                List<Object> owns = candidates.get(name);
                if (candidates.values().stream().filter(owns::containsAll).count() > owns.size()) {
                    return false;
                }
                next = next == null || owns.size() < candidates.get(next).size() ? name : next;
            }
            for (Object own : candidates.getOrDefault(next, List.of())) {
                names.own.put(next, own);
                if (pair()) {
                    return true;
                }
                names.own.remove(next);
            }
            return next == null;
        }

        /** One that is gone before its name was settled had a name that is gone too. */
        private void settleTheDeleted() {
            Map.copyOf(names.possible).forEach((name, owns) -> owns.stream()
                    .filter(own -> !names.own.containsKey(name) && !actual.containsKey(own))
                    .findFirst().ifPresent(own -> names.settle(name, own)));
        }

        /** For the message. One whose earlier name is gone is missing, unless found unchanged. */
        private void pairRoughly(boolean isExact) {
            for (Object name : unpaired()) {
                (isExact || before.containsKey(name) ? candidates(name) : couldBe(name)).stream()
                        .findFirst().ifPresent(own -> names.own.put(name, own));
            }
        }

        private void listDifferences() {
            expected.forEach((name, thing) -> {
                Thing partner = partnerOf(name);
                String title = name + (names.own.containsKey(name) ? " (" + names.of(name) + ")" : "");
                if (partner != null && partner.kind().equals(thing.kind())) {
                    names.compareByKey(title + ", ", thing.fields(), partner.fields());
                } else {
                    names.differences.add(title + ": expected " + thing + ", actual none");
                }
            });
            free().forEach(
                    own -> names.differences.add(own + ": expected none, actual " + actual.get(own)));
            if (names.differences.isEmpty()) {
                names.differences.add("the objects: expected " + expected + ", actual " + actual);
            }
        }
    }

    /** Something that a step says. */
    interface Expectation {
        void apply(Oracle oracle) throws Throwable;
    }

    /** Keeps the state that the system should be in. */
    static class Oracle {
        private static boolean hasMissedAResult;
        final Adapter adapter;
        final List<String> actions = new ArrayList<>();
        boolean hasActions;
        boolean isChecked;
        Object result;
        private Names names = new Names();
        private State expected = new State();
        private Throwable thrown;

        Oracle(Adapter adapter) {
            this.adapter = adapter;
        }

        synchronized Object nameOf(Object name) {
            return names.of(name);
        }

        /** For trying what may not be so. */
        Oracle copy() {
            Oracle copy = new Oracle(adapter);
            copy.names.own.putAll(names.own);
            copy.names.possible.putAll(names.possible);
            copy.names.renamable.addAll(names.renamable);
            copy.expected.variables.putAll(expected.variables);
            copy.expected.active.addAll(expected.active);
            expected.objects.forEach((name, thing) -> copy.expected.object(
                    name, thing.kind(), new LinkedHashMap<>(thing.fields())));
            return copy;
        }

        void adopt(Oracle copy) {
            names = copy.names;
            expected = copy.expected;
        }

        /** A reply that was given earlier. */
        void judge(Object given, Throwable raised, Expectation... expectations) throws Throwable {
            result = given;
            thrown = raised;
            given(expectations);
        }

        void given(Expectation... expectations) throws Throwable {
            for (Expectation expectation : expectations) {
                expectation.apply(this);
            }
        }

        void setState() throws Exception {
            expected.objects.forEach((name, thing) -> {
                thing.fields().replaceAll((key, value) -> withNames(value, other -> other));
                names.own.put(name, name);
            });
            adapter.setState(expected);
            expected = new State();
        }

        void checkState() throws Exception {
            isChecked = true;
            compareState(adapter.observe());
        }

        void compareState(State actual) {
            if (actual.objects != null) {
                new Matching(names, expected.objects, actual.objects, Map.copyOf(names.own)).compare();
            }
            if (actual.active != null) {
                names.compare("the active states", expected.active.stream().sorted().toList(),
                        actual.active.stream().sorted().toList());
            }
            if (actual.variables != null) {
                names.compareByKey("", expected.variables, actual.variables);
            }
            names.report();
        }

        void step(Executable call, Expectation... expectations) throws Throwable {
            query(() -> {
                call.execute();
                return null;
            }, expectations);
        }

        /** No overload of step(), which would make a long suite slow to compile. */
        void query(ThrowingSupplier<Object> call, Expectation... expectations) throws Throwable {
            if (!isChecked) {
                checkState();
            }
            adapter.actions.clear();
            actions.clear();
            makeCall(call);
            given(expectations);
            if (hasActions && !adapter.ignoresActions) {
                names.compare("the actions", actions, adapter.actions);
                names.report();
            }
            checkState();
        }

        void makeCall(ThrowingSupplier<Object> call) {
            thrown = null;
            try {
                result = call.get();
            } catch (Throwable any) {
                thrown = any;
            }
        }

        private void checkAcceptance() throws Throwable {
            if (thrown != null) {
                throw thrown;
            }
        }

        private void checkRefusal(List<Object> codes) {
            String words = codes.stream().map(Object::toString).reduce((a, b) -> a + " or " + b)
                    .map(any -> "a refusal with " + any).orElse("a refusal");
            if (thrown == null) {
                fail("expected a refusal, but the call was accepted");
            }
            if (thrown instanceof Refused) {
                if (!codes.isEmpty() && !codes.contains(thrown.getMessage())) {
                    fail("expected " + words + ", actual " + thrown.getMessage(), thrown);
                }
                return;
            }
            for (Class<?> kind = thrown.getClass(); kind != null; kind = kind.getSuperclass()) {
                if (codes.isEmpty() ? adapter.refusals().contains(kind)
                                    : codes.contains(kind.getSimpleName())) {
                    return;
                }
            }
            fail("expected " + words + ", actual " + thrown, thrown);
        }

        void check(String what, Object wanted, Object actual) {
            if (!Objects.equals(withNames(wanted, name -> name), wanted)) {
                names.dropGuesses();
            }
            if (names.agree(wanted, actual)) {
                names.learn(wanted, actual);
            }
            names.compare(what, wanted, actual);
            names.report();
        }
    }

    static Expectation accepts() {
        return Oracle::checkAcceptance;
    }

    static Expectation returns(Object result) {
        return oracle -> {
            oracle.checkAcceptance();
            oracle.check("the result", result, oracle.result);
        };
    }

    static Expectation refuses(String code) {
        return refusesAny(code == null ? list() : list(code));
    }

    static Expectation refusesAny(List<Object> codes) {
        return oracle -> oracle.checkRefusal(codes);
    }

    static Expectation refusesWith(String code, Object result) {
        return oracle -> oracle.given(refuses(code), withResult(result));
    }

    static Expectation withResult(Object result) {
        return oracle -> {
            if (oracle.thrown instanceof Refused refusal && refusal.refusalResult != null) {
                oracle.check("the result", result, refusal.refusalResult);
            } else if (result != null && !Oracle.hasMissedAResult) {
                Oracle.hasMissedAResult = true;
                System.err.println("Not compared: the results of refusals. See Refused(code, result).");
            }
        };
    }

    static Expectation unlike(String name, List<Object> others) {
        return oracle -> {
            Object own = oracle.names.own.get(name);
            for (Object other : others) {
                if (own != null && own.equals(oracle.names.own.get(other))) {
                    fail("the result: expected a new name, actual " + own + ", which is " + other + "'s");
                }
            }
        };
    }

    static Expectation does(String action) {
        return oracle -> oracle.actions.add(action);
    }

    static Expectation hasActions() {
        return oracle -> oracle.hasActions = true;
    }

    static Expectation mayRename(String kind) {
        return oracle -> oracle.names.renamable.add(kind);
    }

    static Expectation mayMove(String name) {
        return oracle -> oracle.names.moving.add(name);
    }

    static Expectation anew() {
        return oracle -> oracle.expected = new State();
    }

    static Expectation enters(String state) {
        return oracle -> oracle.expected.active(state);
    }

    static Expectation leaves(String state) {
        return oracle -> oracle.expected.active.remove(state);
    }

    static Expectation sets(String variable, Object value) {
        return oracle -> oracle.expected.variable(variable, value);
    }

    static Expectation creates(String name, String kind, Map<String, Object> fields) {
        return oracle -> oracle.expected.object(name, kind, fields);
    }

    static Expectation changes(String name, String field, Object value) {
        return oracle -> oracle.expected.objects.get(name).fields().put(field, value);
    }

    static Expectation deletes(String name) {
        return oracle -> oracle.expected.objects.remove(name);
    }
}
