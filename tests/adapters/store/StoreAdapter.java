import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

class StoreAdapter extends Prestate.Adapter {
    private final Prestate.State state = new Prestate.State()
            .variable("number", 0).variable("money", 0.0).variable("word", "")
            .variable("names", Map.of()).variable("pairs", Map.of()).variable("entries", Set.of());

    private Object keep(String name, Object it, Object spoilt) {
        state.variable(name, name.equals(System.getenv("SPOILT")) ? spoilt : it);
        return Map.of("it", Map.of("kept", it));
    }

    Object number(long it) {
        return keep("number", it, (double) it);
    }

    Object money(BigDecimal it) {
        return keep("money", it, it.longValue());
    }

    Object word(String it) {
        return keep("word", it, it.trim());
    }

    Object names(Map<String, Object> it) {
        return keep("names", it, Map.of());
    }

    Object pairs(Map<Object, Object> it) {
        return keep("pairs", it, it);
    }

    Object entries(Set<Object> it) {
        List<Object> reversed = new ArrayList<>(it);
        Collections.reverse(reversed);
        return keep("entries", reversed, it);
    }

    @Override
    Prestate.State observe() {
        return state;
    }
}
