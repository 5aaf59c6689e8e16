import java.util.ArrayList;
import java.util.List;
import java.util.ListIterator;

/** Connects the tests generated from list-iterator.yaml to an iterator over an ArrayList. */
class ListIteratorAdapter extends Prestate.Adapter {
    private final List<String> items = new ArrayList<>();
    private ListIterator<String> iterator = items.listIterator();

    Object next() {
        return iterator.next();
    }

    Object previous() {
        return iterator.previous();
    }

    Object hasNext() {
        return iterator.hasNext();
    }

    Object hasPrevious() {
        return iterator.hasPrevious();
    }

    void remove() {
        iterator.remove();
    }

    void set(String item) {
        iterator.set(item);
    }

    void add(String item) {
        iterator.add(item);
    }

    void addToList(String item) {
        items.add(item);
    }

    void newIterator(int at) {
        iterator = items.listIterator(at);
    }

    @Override
    Prestate.State observe() {
        return new Prestate.State()
                .variable("items", items)
                .variable("nextIndex", iterator.nextIndex());
    }
}
