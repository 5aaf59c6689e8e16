/* Written by Prestate beside its JUnit tests: what they and their adapter are written in. */
import static org.junit.jupiter.api.Assertions.fail;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.function.Executable;

abstract class Prestate {
    /** Stands for a variable or a field that cannot be seen. */
    static final Object UNOBSERVED = new Object();

    /** The system refuses the call, with a code if the model names one. */
    static class Refused extends RuntimeException {
        private static final long serialVersionUID = 1;

        Refused() {}

        Refused(String code) {
            super(code);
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

    abstract static class Adapter {
        private final List<String> actions = new ArrayList<>();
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
        return new LinkedHashSet<>(Arrays.asList(items));
    }

    /** From keys and values in turn. */
    static Map<String, Object> fields(Object... entries) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (int i = 0; i < entries.length; i += 2) {
            fields.put((String) entries[i], entries[i + 1]);
        }
        return fields;
    }

    /**
     * Pairs the test's names for objects with the system's: a result settles a pair for good, and a
     * check of the state looks for pairs under which all agrees.
     */
    static final class Oracle {
        private final Adapter adapter;
        private final Map<Object, Object> names = new HashMap<>();
        private final Set<Object> returned = new HashSet<>();
        private final List<String> differences = new ArrayList<>();

        Oracle(Adapter adapter) {
            this.adapter = adapter;
            adapter.actions.clear();
        }

        Object nameOf(Object name) {
            return names.getOrDefault(name, name);
        }

        void setState(State state) throws Exception {
            state.objects.values().forEach(
                    thing -> thing.fields().replaceAll((key, value) -> inOwnNames(value)));
            adapter.setState(state);
            adapter.actions.clear();
        }

        void assertRefused(Executable call) {
            assertRefused(null, call);
        }

        void assertRefused(String code, Executable call) {
            try {
                call.execute();
            } catch (Refused refusal) {
                if (code != null && !code.equals(refusal.getMessage())) {
                    fail("expected a refusal with " + code + ", actual " + refusal.getMessage(),
                            refusal);
                }
                return;
            } catch (Throwable thrown) {
                for (Class<?> kind = thrown.getClass(); kind != null; kind = kind.getSuperclass()) {
                    if (code == null ? adapter.refusals().contains(kind)
                                     : kind.getSimpleName().equals(code)) {
                        return;
                    }
                }
                fail("expected a refusal" + (code == null ? "" : " with " + code)
                        + ", actual " + thrown, thrown);
            }
            fail("expected a refusal, but the call was accepted");
        }

        void assertActions(String... expected) {
            compare("the actions", List.of(expected),
                    adapter.ignoresActions ? UNOBSERVED : adapter.actions);
            adapter.actions.clear();
            report();
        }

        void assertResult(Object expected, Object actual) {
            compare("the result", expected, actual);
            report();
            if (expected instanceof Ref ref) {
                names.put(ref.name(), actual);
                returned.add(ref.name());
            } else if (expected instanceof Map<?, ?> parts && actual instanceof Map<?, ?> own) {
                parts.forEach((key, part) -> assertResult(part, own.get(key)));
            }
        }

        void assertState(State expected) throws Exception {
            State actual = adapter.observe();
            if (actual.active != null) {
                compare("the active states", expected.active.stream().sorted().toList(),
                        actual.active.stream().sorted().toList());
            }
            if (actual.variables != null) {
                compareByKey("", expected.variables, actual.variables);
            }
            if (actual.objects != null) {
                compareObjects(expected.objects, actual.objects);
            }
            report();
        }

        private Object inOwnNames(Object value) {
            if (value instanceof Set<?> items) {
                return items.stream().map(this::inOwnNames)
                        .collect(Collectors.toCollection(LinkedHashSet::new));
            }
            return value instanceof Ref ref ? nameOf(ref.name()) : value;
        }

        /** An object that has no pairing yet agrees with any. */
        private boolean agrees(Object expected, Object actual) {
            if (actual == UNOBSERVED) {
                return true;
            }
            if (expected instanceof Ref ref) {
                return actual != null && actual.equals(names.getOrDefault(ref.name(), actual));
            }
            if (expected instanceof Thing thing && actual instanceof Thing own) {
                return thing.kind().equals(own.kind()) && agrees(thing.fields(), own.fields());
            }
            if (expected instanceof Map<?, ?> parts && actual instanceof Map<?, ?> own) {
                return parts.keySet().equals(own.keySet())
                        && parts.keySet().stream().allMatch(k -> agrees(parts.get(k), own.get(k)));
            }
            if (expected instanceof Set<?> items && actual instanceof Collection<?> own) {
                return items.size() == own.size() && items.stream().allMatch(
                        item -> own.stream().anyMatch(other -> agrees(item, other)));
            }
            if (expected instanceof List<?> items && actual instanceof List<?> own) {
                return items.size() == own.size() && IntStream.range(0, items.size())
                        .allMatch(i -> agrees(items.get(i), own.get(i)));
            }
            if (expected instanceof Number number && actual instanceof Number own) {
                return number.longValue() == own.longValue()
                        && number.doubleValue() == own.doubleValue();
            }
            return Objects.equals(expected, actual instanceof Enum<?> e ? e.name() : actual);
        }

        private void compare(String what, Object expected, Object actual) {
            if (!agrees(expected, actual)) {
                differences.add(what + ": expected " + inOwnNames(expected) + ", actual " + actual);
            }
        }

        private void compareByKey(String owner, Map<String, ?> expected, Map<String, ?> actual) {
            expected.forEach((key, value) -> compare(
                    owner + key, value, actual.containsKey(key) ? actual.get(key) : "(not reported)"));
            actual.keySet().stream().filter(key -> !expected.containsKey(key))
                    .forEach(key -> differences.add(owner + key + ": not in the model"));
        }

        private List<Object> unpaired(Map<Object, Thing> expected, Map<Object, Thing> actual) {
            List<Object> left = new ArrayList<>(actual.keySet());
            expected.keySet().forEach(name -> left.remove(names.get(name)));
            return left;
        }

        /** Backtracks, and always goes on with the object that has the fewest candidates. */
        private boolean pair(Map<Object, Thing> expected, Map<Object, Thing> actual) {
            List<Object> left = unpaired(expected, actual);
            Map<Object, List<Object>> candidates = new LinkedHashMap<>();
            for (Object name : expected.keySet()) {
                Thing thing = expected.get(name);
                if (!names.containsKey(name)) {
                    candidates.put(name,
                            left.stream().filter(own -> agrees(thing, actual.get(own))).toList());
                } else if (!agrees(thing, actual.get(names.get(name)))) {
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
                names.put(next, own);
                if (pair(expected, actual)) {
                    return true;
                }
                names.remove(next);
            }
            return next == null;
        }

        /** For the message: those that agree first, then any of the same class. */
        private void pairRoughly(Map<Object, Thing> expected, Map<Object, Thing> actual) {
            for (boolean isExact : new boolean[] {true, false}) {
                expected.forEach((name, thing) -> unpaired(expected, actual).stream()
                        .filter(own -> isExact ? agrees(thing, actual.get(own))
                                : thing.kind().equals(actual.get(own).kind()))
                        .findFirst().ifPresent(own -> names.putIfAbsent(name, own)));
            }
        }

        private void compareObjects(Map<Object, Thing> expected, Map<Object, Thing> actual) {
            boolean areAsMany = expected.size() == actual.size();
            if (areAsMany && pair(expected, actual)) {
                return;
            }
            // The system may have renamed them since.
            names.keySet().removeIf(name -> expected.containsKey(name) && !returned.contains(name));
            if (areAsMany && pair(expected, actual)) {
                return;
            }
            pairRoughly(expected, actual);
            expected.forEach((name, thing) -> {
                Thing partner = actual.get(names.get(name));
                String title = thing.kind() + " " + nameOf(name);
                if (partner != null && partner.kind().equals(thing.kind())) {
                    compareByKey(title + ", ", thing.fields(), partner.fields());
                } else {
                    differences.add(title + ": expected " + thing.fields() + ", actual none");
                }
            });
            unpaired(expected, actual).forEach(
                    own -> differences.add(own + ": expected none, actual " + actual.get(own)));
        }

        private void report() {
            if (!differences.isEmpty()) {
                fail(String.join("\n", differences));
            }
        }
    }
}
