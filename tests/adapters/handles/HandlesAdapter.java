import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

class HandlesAdapter extends Prestate.Adapter {
    private final String fault = System.getenv().getOrDefault("FAULT", "");
    private final Map<Object, Boolean> handles = new LinkedHashMap<>();
    private final List<Integer> rows = new ArrayList<>();
    private int twins = 2;
    private int count;
    private int path = 1;

    private Object meant(Object handle, String operation) {
        return !fault.equals(operation) ? handle : handles.keySet().stream()
                .filter(other -> handles.get(other).equals(handles.get(handle))).findFirst().get();
    }

    void move(Object f) {
        path = 3 - Integer.parseInt(f.toString().substring(1));
    }

    void open() {
        handles.put("h" + ++count, false);
    }

    void close(Object h) {
        handles.remove(meant(h, "close"));
    }

    void paint(Object h) {
        handles.put(meant(h, "paint"), true);
    }

    void free() {
        if (twins < 2) {
            throw new Prestate.Refused();
        }
        twins--;
    }

    void addRow(int row) {
        if (rows.contains(row)) {
            throw new Prestate.Refused();
        }
        rows.add(0, row);
    }

    void dropRow(int row) {
        if (!rows.remove((Integer) row)) {
            throw new Prestate.Refused();
        }
    }

    Object issue() {
        return fault.equals("issue") ? 0 : ++count;
    }

    Object refusals_() {
        throw new Prestate.Refused("422", Map.of("field", fault.equals("refusals") ? 999 : 1));
    }

    @Override
    Prestate.State observe() {
        Prestate.State state = new Prestate.State();
        state.object("/" + path, "File", Map.of("path", path));
        handles.forEach((name, red) -> state.object(name, "Handle", Map.of("red", red)));
        for (int i = 0; i < twins; i++) {
            state.object("t" + i, "Twin", Map.of());
        }
        rows.forEach(row -> state.object("row" + rows.indexOf(row), "Row", Map.of("id", row)));
        return state;
    }
}
