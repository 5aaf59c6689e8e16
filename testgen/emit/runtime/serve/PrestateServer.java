/* Written by Prestate beside its JUnit tests: puts their adapter behind the line protocol. */
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;

/** One lasts from a reset to the next. */
final class PrestateServer extends Prestate {
    private final Adapter adapter;
    private final List<List<Object>> rows;
    private final long start = System.nanoTime();
    /** The system's names, by those on the wire. */
    private final Map<String, Object> owns = new HashMap<>();
    /** The names that JSON cannot hold. */
    private final Map<Object, Integer> numbers = new HashMap<>();

    private PrestateServer(Adapter adapter, List<List<Object>> rows) {
        this.adapter = adapter;
        this.rows = rows;
    }

    static void serve(Callable<Adapter> makeAdapter, List<List<Object>> rows) throws Throwable {
        PrintStream replies = System.out;
        System.setOut(System.err); // what the system prints is no reply
        var requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        PrestateServer server = null;
        for (String line; (line = requests.readLine()) != null;) {
            Map<String, Object> request = asMap(new JsonReader(line).read());
            if (request.get("do").equals("reset") || server == null) {
                if (server != null) {
                    server.adapter.tearDown();
                }
                server = new PrestateServer(makeAdapter.call(), rows);
            }
            replies.println(server.encode(server.withNews(switch ((String) request.get("do")) {
                case "call" -> server.call(request);
                case "observe" -> server.observe();
                case "set" -> server.setState(asMap(request.get("state")));
                case "wait" -> server.pause(((Number) request.get("ms")).longValue());
                default -> fields("ok", request.get("do").equals("reset"));
            })));
            replies.flush();
        }
        if (server != null) {
            server.adapter.tearDown();
        }
    }

    @SuppressWarnings("unchecked")
    private static Map<String, Object> asMap(Object value) {
        return (Map<String, Object>) value;
    }

    @SuppressWarnings("unchecked")
    private static List<Object> asList(Object value) {
        return (List<Object>) value;
    }

    /** The rest of the row that starts so, or null. */
    private List<Object> row(Object... start) {
        return rows.stream()
                .filter(row -> row.size() > start.length && row.subList(0, start.length).equals(list(start)))
                .findFirst().map(row -> row.subList(start.length, row.size())).orElse(null);
    }

    private Object decode(Object value, Object described) {
        List<Object> type = asList(described);
        Map<Object, Object> parts = new LinkedHashMap<>();
        switch (value == null ? "plain" : (String) type.get(0)) {
            case "long", "big": return ((Number) value).longValue();
            case "decimal": return new BigDecimal(value.toString()).setScale((Integer) type.get(1));
            case "object": return owns.getOrDefault(value.toString(), value);
            case "list", "set":
                Collection<Object> items = type.get(0).equals("set") ? new LinkedHashSet<>() : list();
                asList(value).forEach(item -> items.add(decode(item, type.get(1))));
                return items;
            case "map":
                asMap(value).forEach((key, item) -> parts.put(key, decode(item, type.get(1))));
                return parts;
            case "pairs":
                asList(value).stream().map(PrestateServer::asList).forEach(pair -> parts.put(
                        decode(pair.get(0), type.get(1)), decode(pair.get(1), type.get(2))));
                return parts;
            case "record":
                type.stream().skip(1).map(PrestateServer::asList).forEach(member -> parts.put(
                        member.get(0), decode(asMap(value).get(member.get(0)), member.get(1))));
                return parts;
            default: return value;
        }
    }

    private String name(Object own) {
        String name = own instanceof String || own instanceof Number
                ? own.toString() : "#" + numbers.computeIfAbsent(own, key -> numbers.size());
        owns.put(name, own);
        return name;
    }

    private static String quoted(String text) {
        return text.chars().mapToObj(c -> c < ' ' || c > '~' || c == '"' || c == '\\'
                ? String.format("\\u%04x", c) : String.valueOf((char) c))
                .collect(Collectors.joining("", "\"", "\""));
    }

    /** As JSON. What is no data is the name of an object. */
    private String encode(Object value) {
        if (value == null || value instanceof Boolean || value instanceof Number) {
            return String.valueOf(value);
        }
        if (value instanceof String || value instanceof Enum) {
            return quoted(value instanceof Enum<?> constant ? constant.name() : (String) value);
        }
        if (value instanceof Map<?, ?> parts) {
            boolean isNamed = parts.keySet().stream().allMatch(k -> k instanceof String || k instanceof Enum);
            return parts.entrySet().stream().filter(part -> part.getValue() != UNOBSERVED)
                    .map(part -> isNamed ? encode(part.getKey()) + ": " + encode(part.getValue())
                            : encode(list(part.getKey(), part.getValue())))
                    .collect(Collectors.joining(", ", isNamed ? "{" : "[", isNamed ? "}" : "]"));
        }
        return value instanceof Collection<?> items && !numbers.containsKey(value)
                ? items.stream().map(this::encode).collect(Collectors.joining(", ", "[", "]"))
                : quoted(name(value));
    }

    private Object observe() throws Exception {
        State state = adapter.observe();
        Map<String, Object> objects = state.objects == null ? null : fields();
        if (objects != null) {
            state.objects.forEach((own, thing) -> objects.put(
                    name(own), fields("class", thing.kind(), "fields", thing.fields())));
        }
        return fields("ok", true, "state",
                fields("variables", state.variables, "active", state.active, "objects", objects));
    }

    private Object setState(Map<String, Object> given) throws Exception {
        State state = new State();
        asList(given.get("active")).forEach(name -> state.active((String) name));
        asMap(given.get("variables")).forEach((key, value) -> state.variable(key, decode(value,
                row("variable", row("variable", key) != null ? key : key.split("\\(")[0]).get(0))));
        asMap(given.get("objects")).forEach((name, thing) -> {
            String kind = (String) asMap(thing).get("class");
            Map<String, Object> fields = asMap(asMap(thing).get("fields"));
            fields.replaceAll((key, value) -> decode(value, row("field", kind, key).get(0)));
            state.object(name, kind, fields);
        });
        adapter.setState(state);
        return fields("ok", true);
    }

    private Method method(Object name, int arity) throws NoSuchMethodException {
        for (Class<?> kind = adapter.getClass(); kind != null; kind = kind.getSuperclass()) {
            for (Method method : kind.getDeclaredMethods()) {
                if (method.getName().equals(name) && method.getParameterCount() == arity) {
                    method.setAccessible(true);
                    return method;
                }
            }
        }
        throw new NoSuchMethodException(name.toString());
    }

    private Map<String, Object> refusal(Throwable thrown, List<Object> codes) throws Throwable {
        if (thrown instanceof Refused refusal) {
            return fields("ok", false, "code", thrown.getMessage(), "result", resultOf(refusal));
        }
        boolean isListed = false;
        for (Class<?> kind = thrown.getClass(); kind != null; kind = kind.getSuperclass()) {
            if (codes.contains(kind.getSimpleName())) {
                return fields("ok", false, "code", kind.getSimpleName());
            }
            isListed |= adapter.refusals().contains(kind);
        }
        if (!isListed) {
            throw thrown;
        }
        return fields("ok", false, "error", thrown.toString());
    }

    private Object call(Map<String, Object> request) throws Throwable {
        List<Object> row = row("operation", request.get("operation"));
        for (var input : asMap(request.getOrDefault("inputs", Map.of())).entrySet()) {
            adapter.setInput(input.getKey(), (Boolean) input.getValue());
        }
        Object[] arguments = asList(row.get(1)).stream().map(PrestateServer::asList)
                .map(param -> decode(asMap(request.get("args")).get(param.get(0)), param.get(2)))
                .toArray();
        takeActions(adapter);
        Map<String, Object> reply;
        try {
            Object result = method(row.get(0), arguments.length).invoke(adapter, arguments);
            reply = fields("ok", true, "result", result);
            // A number may be a name, which must come back as the same kind of number.
            (result instanceof Map<?, ?> parts ? parts.values() : list(new Object[] {result})).stream()
                    .filter(Number.class::isInstance).forEach(this::name);
        } catch (InvocationTargetException wrapper) {
            reply = refusal(wrapper.getCause(), asList(row.get(2)));
        }
        reply.put("actions", takeActions(adapter));
        return reply;
    }

    private Object pause(long milliseconds) throws Exception {
        takeActions(adapter);
        adapter.letTimePass(milliseconds);
        return fields("ok", true, "actions", takeActions(adapter));
    }

    /** Adds what any reply may carry. */
    private Object withNews(Object reply) {
        List<?> outputs = takeOutputs(adapter).stream()
                .map(output -> fields("operation", output.operation(), "args", output.args())).toList();
        asMap(reply).put("outputs", outputs.isEmpty() ? UNOBSERVED : outputs);
        asMap(reply).put("now", adapter.hasRealClock ? (System.nanoTime() - start) / 1000000 : UNOBSERVED);
        return reply;
    }

    /** For the valid JSON that Prestate sends. */
    private static final class JsonReader {
        private final String text;
        private int at;

        JsonReader(String text) {
            this.text = text;
        }

        private char peek() {
            while (" \t,:".indexOf(text.charAt(at)) >= 0) {
                at++;
            }
            return text.charAt(at);
        }

        Object read() {
            char first = peek();
            int start = at++;
            if (first == '"') {
                return readString();
            }
            if (first == '[' || first == '{') {
                List<Object> items = new ArrayList<>();
                while (peek() != ']' && peek() != '}') {
                    items.add(read());
                }
                at++;
                return first == '[' ? items : fields(items.toArray());
            }
            while (" \t,]}".indexOf(text.charAt(at)) < 0) {
                at++;
            }
            return Character.isLetter(first) ? (first == 'n' ? null : Boolean.valueOf(first == 't'))
                    : number(text.substring(start, at));
        }

        private static Object number(String digits) {
            if (!digits.matches("-?\\d+")) {
                return new BigDecimal(digits);
            }
            long number = Long.parseLong(digits);
            return number == (int) number ? (Object) (int) number : (Object) number;
        }

        private String readString() {
            StringBuilder string = new StringBuilder();
            for (char c; (c = text.charAt(at++)) != '"'; string.append(c)) {
                if (c == '\\' && text.charAt(at) == 'u') {
                    c = (char) Integer.parseInt(text.substring(at + 1, at += 5), 16);
                } else if (c == '\\') {
                    c = "\b\f\n\r\t\"\\/".charAt("bfnrt\"\\/".indexOf(text.charAt(at++)));
                }
            }
            return string.toString();
        }
    }
}
