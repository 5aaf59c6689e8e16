"""UML class diagrams with OCL."""
import pytest
from driver import prestate, prestate_json
from xmi_files import constraint, element, typed, write_uml

MANY = element("upperValue", "LiteralUnlimitedNatural", value="*")
OPTIONAL = element("lowerValue", "LiteralInteger")


def operation(name, *inside, returns=None, **params):
    result = typed("ownedParameter", "", returns, direction="return") if returns else ""
    return element("ownedOperation", None, result, *inside,
                   *(typed("ownedParameter", *param) for param in params.items()), name=name)


def write_library(folder, ocl, *operations):
    """Libraries hold books. The OCL stands in a file beside the model."""
    (folder / "model.ocl").write_text(ocl + """
        context Library::buy(pages : Integer) : Book
          pre: pages > 0
          post: result.oclIsNew() and result.pages = pages and result.state = State::shelved
          post: books = books@pre->including(result) and books->size() = books@pre->size() + 1""")
    return write_uml(
        folder,
        element("packagedElement", "Enumeration", '<ownedLiteral name="lent"/>',
                '<ownedLiteral name="shelved"/>', name="State"),
        element("packagedElement", "Class",
                typed("ownedAttribute", "loans", "Integer",
                      element("defaultValue", "LiteralInteger")),
                operation("buy", returns="Book", pages="Integer"), *operations, name="Library"),
        element("packagedElement", "Class", typed("ownedAttribute", "pages", "Integer"),
                typed("ownedAttribute", "state", "State"), name="Book"),
        element("packagedElement", "Association", typed("ownedEnd", "books", "Book", MANY),
                typed("ownedEnd", "", "Library", OPTIONAL)))


def play(path, *calls):
    return prestate_json("simulate", path, "newLibrary", "buy(library1, 1)", *calls,
                         expect=(0, 1))["steps"][-1]


def field(step, name):
    return [item["fields"][name] for item in step["state"]["objects"].values()
            if name in item["fields"]]


def test_a_contract_in_the_model_sets_attributes_and_returns_the_new_value(tmp_path):
    path = write_library(tmp_path, "", operation(
        "lend", constraint("precondition", "self.books->includes(b) and b.state <> State::lent"),
        constraint("postcondition", "result = loans and loans = loans@pre + 1 and b.state = #lent"),
        returns="Integer", b="Book"))
    step = play(path, "lend(library1, book1)")
    assert (step["result"], field(step, "state"), field(step, "loans")) == (1, ["lent"], [1])
    assert play(path, "lend(library1, book1)", "lend(library1, book1)")["refused"]
    assert prestate_json("check", path)["counts"] == {"states": 0, "operations": 2, "classes": 2}


def test_both_ends_of_an_association_change_together(tmp_path):
    path = write_library(tmp_path, "context Library::take(b : Book) post: b.library = self",
                         operation("take", b="Book"))
    step = play(path, "newLibrary", "take(library2, book1)")
    assert (field(step, "books"), field(step, "library")) == ([[], ["book1"]], ["library2"])


@pytest.mark.parametrize("post, name, values", [
    ("books->forAll(b | b.pages = b.pages@pre + 1)", "pages", [2]),
    ("books->isEmpty()", "library", [None]),
    ("books->excludes(b)", "books", [[]]),
    ("Book.allInstances()->excludes(b)", "pages", []),
    ("b.library.loans = 2", "loans", [2]),
    ("if b.pages > 1 then loans = 1 else loans = 2 endif", "loans", [2]),
    ("b.pages = 1 implies b.state = State::lent", "state", ["lent"]),
    ("books->exists(c | c.oclIsNew() and c.pages = b.pages@pre + 1)", "pages", [1, 2]),
    ("loans = books.pages->sum() + books->select(state = State::shelved)->size()", "loans", [2]),
])
def test_postconditions_that_determine_the_state(tmp_path, post, name, values):
    path = write_library(tmp_path, f"context Library::act(b : Book) post: {post}",
                         operation("act", b="Book"))
    assert field(play(path, "act(library1, book1)"), name) == values


@pytest.mark.parametrize("pre, holds", [
    ("books->forAll(x, y | x <> y implies x.pages <> y.pages)", True),
    ("Book::allInstances()->exists(pages > 1)", False),
    ("books->reject(x | x = b)->notEmpty()", False),
    ("books->one(x | x.oclIsTypeOf(Book)) and books.library->includes(self)", True),
    ("b.library.oclIsUndefined() or books->excludesAll(b.library.books)", False),
])
def test_preconditions(tmp_path, pre, holds):
    path = write_library(tmp_path, f"context Library::act(b : Book) pre: {pre}",
                         operation("act", b="Book"))
    assert play(path, "act(library1, book1)")["refused"] != holds


@pytest.mark.parametrize("clause, why", [
    ("loans > loans@pre", "more than one new state"),
    ("books->size() = 2", "how many objects there are, but not which"),
    ("loans = loans + 1", "the new value of 'loans'"),
    ("loans = 'many'", "differ in type"),
])
def test_other_postconditions_are_named_with_the_reason(tmp_path, clause, why):
    path = write_library(tmp_path, f"context Library::act()\npost: true and {clause}",
                         operation("act"))
    warning = prestate("simulate", path).stderr
    assert f"model.ocl:2:7: warning: 'act' is left out for its postcondition '{clause}'" in warning
    assert why in warning


def test_a_broken_invariant_is_found(tmp_path):
    path = write_library(tmp_path, "context Book inv thin: pages < 3")
    assert "thin" in "".join(
        (done := prestate("check", path, expect=1)).stdout + done.stderr)


@pytest.mark.parametrize("pre, good, bad", [
    ("word.size() = 2", "ab", "a"), ("word.toUpperCase() = 'OK'", "oK", "no"),
    ("word.substring(2, 3) = 'bc'", "abc", "bca"), ("word.concat('!') = 'a' + '!'", "a", "b"),
    ("word.startsWith('x') and word.matches('[a-z]+')", "xy", "x1"), ("word = '1'", "1", None),
])
def test_strings(tmp_path, pre, good, bad):
    path = write_library(tmp_path, f"context Library::say(word : String) pre: {pre}",
                         operation("say", word="String"))
    assert not play(path, f"say(library1, '{good}')")["refused"]
    assert play(path, f"say(library1, '{bad or 'some text'}')")["refused"]


def test_default_bounds_give_way_where_they_rule_a_target_out(tmp_path):
    path = write_library(
        tmp_path, "context Library::solve(x : Integer, y : Integer)\n"
                  "pre: 3 * x + y = 1000 and x - y = 200 post: loans = x",
        operation("solve", x="Integer", y="Integer"))
    suite = prestate_json("generate", path, "--cover", "operations")
    assert {target["status"] for target in suite["targets"]} == {"covered"}
    done = prestate("preamble", path, "--operation", "solve")
    assert "300, 100" in done.stdout and "left unbounded" in done.stderr
    prestate("simulate", path, "--unbounded", "newLibrary", "solve(library1, 300, 100)")


def test_an_invariant_is_not_held_against_a_default_that_is_not_known(tmp_path):
    default = constraint("defaultValue", "self.oclType().name")
    path = write_library(tmp_path, "context Library inv: title.size() > 3",
                         typed("ownedAttribute", "title", "String", default))
    assert "whose default is computed" in prestate("check", path).stderr
