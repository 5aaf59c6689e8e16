import java.util.ArrayList;
import java.util.List;

class LeasesAdapter extends Prestate.Adapter {
    private final List<Integer> holders = new ArrayList<>();
    private int closed;

    synchronized Object open() {
        holders.add(1);
        return holders.size() - 1;
    }

    synchronized void share(Object lease) {
        if (holders.get((Integer) lease) == 0) {
            throw new Prestate.Refused();
        }
        holders.set((Integer) lease, holders.get((Integer) lease) + 1);
    }

    synchronized void release(Object lease) throws InterruptedException {
        int before = holders.get((Integer) lease);
        if (before == 0) {
            throw new Prestate.Refused("CLOSED");
        }
        if (System.getenv("FAULT") != null) {
            wait(1); // which lets go of the lock
        }
        closed += before == 1 ? 1 : 0;
        holders.set((Integer) lease, before - 1);
    }

    @Override
    Prestate.State observe() {
        Prestate.State state = new Prestate.State().variable("closed", closed);
        for (int i = 0; i < holders.size(); i++) {
            state.object(i, "Lease", Prestate.fields("holders", holders.get(i)));
        }
        return state;
    }
}
