import java.util.ArrayList;
import java.util.List;

class ReleasedAdapter extends Prestate.Adapter {
    private final List<Integer> rows = new ArrayList<>();

    Object refusals(int n) {
        if (rows.remove((Integer) n)) {
            throw new Prestate.Refused("GONE");
        }
        rows.add(0, n);
        return 1L;
    }

    @Override
    Prestate.State observe() {
        Prestate.State state = new Prestate.State();
        rows.forEach(row -> state.object(rows.indexOf(row), "Row", Prestate.fields("id", row)));
        return state;
    }
}
