"""init openapi: the model that it writes, and that this passes a server which does as described."""
import json
import shutil
from urllib.parse import unquote, urlsplit

import pytest
import yaml
from jsonschema import Draft7Validator

from driver import MODELS, prestate
from web import serving

BLOG = MODELS / "blog/openapi.yaml"
TEXT = {"type": "string"}


def body(schema):
    return {"content": {"application/json": {"schema": schema}}}


def fields(**properties):
    return {"type": "object", "properties": properties}


def crud(sent, shown, collection="/pets", member="/pets/{id}"):
    found = {"200": body(shown), "404": {}}
    return {collection: {"post": {"requestBody": body(sent), "responses": {"201": body(shown)}}},
            member: {"get": {"responses": found}, "delete": {"responses": {"204": {}, "404": {}}},
                     "put": {"requestBody": body(sent), "responses": found}}}


@pytest.fixture
def init(tmp_path):
    """Gives the model's text, after checking that it can be read."""
    def init(paths, **more):
        (tmp_path / "api.json").write_text(json.dumps({"openapi": "3.0.3", "paths": paths, **more}))
        model = tmp_path / "model.yaml"
        model.write_text(prestate("init", "openapi", tmp_path / "api.json").stdout)
        prestate("simulate", model)
        return model.read_text()
    return init


def operations(text):
    return yaml.load(text, yaml.CSafeLoader).get("operations", {})


def store(key="id", wrap=lambda thing: thing, check=lambda sent: True):
    things, numbers = {}, iter(range(1, 9999))

    def answer(request):
        name = unquote(urlsplit(request.path).path.split("/")[-1])
        sent = json.loads(request.body or "{}")
        if request.body and not check(sent):
            return 400, sent
        if request.method == "POST":
            thing = {key: next(numbers), **sent}
            if things.setdefault(str(thing[key]), thing) is not thing:
                return 409, None
            return 201, wrap(thing), {"Location": f"/pets/{thing[key]}"}
        if name not in things:
            return 404, None
        if request.method == "DELETE":
            del things[name]
            return 204, b""
        things[name].update(sent)
        return 200, wrap(things[name])
    return answer


def play(tmp_path, answer, expect=0):
    with serving(answer) as url:
        return prestate("run", tmp_path / "model.yaml", "--url", url, "--reply-limit", 60,
                        "--cover", "operations,boundaries,rereads", expect=expect).stdout


def test_json_and_a_file_saved_on_windows_give_the_same_model(tmp_path):
    shutil.copy(BLOG, tmp_path)
    plain = prestate("init", "openapi", tmp_path / BLOG.name).stdout
    for text in [json.dumps(yaml.safe_load(BLOG.read_text()), indent="\t"), BLOG.read_text()]:
        (tmp_path / BLOG.name).write_text(text, encoding="utf-16", newline="\r\n")
        assert prestate("init", "openapi", tmp_path / BLOG.name).stdout == plain
    assert operations(plain)["getPostDeleted"] == {
        "request": "GET /posts/{post}", "params": {"post": "stale Post"}, "error": 404}
    assert "# Guess: 'postId' names a Post." in plain


def test_swagger_2_with_a_second_file(init, tmp_path):
    pet = fields(name=TEXT)
    (tmp_path / "parts.yaml").write_text(yaml.dump({"a/b": {"$ref": "#/c"}, "c": pet}))
    schema = {"$ref": "parts.yaml#/a~1b"}
    sends = {"parameters": [{"in": "body", "name": "pet", "schema": schema}]}
    found = {"200": {"schema": schema}, "404": {}}
    old = {"/pets": {"post": {**sends, "responses": {"201": {"schema": schema}}}},
           "/pets/{id}": {"get": {"responses": found}, "put": {**sends, "responses": found},
                          "delete": {"responses": {"204": {}, "404": {}}}}}
    assert init(old, swagger="2.0") == init(crud(pet, pet))


def test_values_meet_their_schemas(init, tmp_path):
    sent = fields(
        name={**TEXT, "minLength": 3, "maxLength": 5}, code={**TEXT, "pattern": "^[A-Z]{2}-\\d$"},
        pin={**TEXT, "pattern": "^[0-9]{10}$", "minLength": 10},
        kind={"enum": ["new", "other", "a b"]}, level={"type": "integer", "enum": [2, 4]},
        price={"type": "number", "exclusiveMinimum": 0, "maximum": 9.5},
        debt={"type": "integer", "maximum": -5}, step={"type": "integer", "multipleOf": 5},
        tags={"type": "array", "items": TEXT, "minItems": 2}, born={**TEXT, "format": "date"},
        home=fields(city=TEXT, near={"type": ["null", "boolean"]}), password=TEXT)
    sent["required"] = list(sent["properties"])
    shown = fields(data=fields(**sent["properties"], _id=TEXT), message=TEXT)
    init(crud(sent, shown))

    def wrap(pet):
        return {"data": {**pet, "password": "hash", "born": "respelt"}}

    check = Draft7Validator(sent).is_valid
    play(tmp_path, store("_id", wrap, check))
    homeless = store("_id", lambda pet: wrap({**pet, "home": {}}), check)
    assert '"home": {}' in play(tmp_path, homeless, expect=1)


@pytest.mark.parametrize("member, key, creation", [
    ("/pets/{nick}", "nick", None),
    ("/pets/{petId}", "petId", None),
    ("/pets/{id}", "id", {"headers": {"Location": {}}})])
def test_ways_to_name_a_resource(member, key, creation, init, tmp_path):
    pet = fields(nick=TEXT, **{key: TEXT} if key != "nick" else {}, tame={"type": "boolean"})
    paths = crud(pet, pet, "/pet/add", member)
    if creation:
        paths["/pet/add"]["post"]["responses"]["201"] = creation
    assert len(operations(init(paths))) == 10
    play(tmp_path, store(key))


def test_a_creation_that_answers_with_an_id_of_another_name(init):
    moment = {**TEXT, "format": "date-time"}
    sent = {**fields(startsAt=moment, endsAt=moment), "required": ["startsAt", "endsAt"]}
    paths = crud(sent, fields(id=TEXT, **sent["properties"]))
    paths["/pets"]["post"]["responses"]["201"] = body(fields(petID=TEXT))
    creation = next(iter(operations(init(paths)).values()))
    assert creation["returns"] == {"petID": "pet"}
    assert creation["request"]["body"]["startsAt"] < creation["request"]["body"]["endsAt"]


def test_a_large_api_is_given_a_quicker_start(init):
    pet = fields(id=TEXT)
    paths = [crud(pet, pet, f"/{name}", f"/{name}/{{id}}") for name in "abcdef"]
    assert "--cover" not in init(paths[0])
    assert "--cover" in init({path: item for part in paths for path, item in part.items()})


def test_what_may_do_harm_is_left_to_the_user(init):
    text = init({"/health": {"get": {}}, "/logout": {"get": {}}, "/pets": {"delete": {}},
                 "/pets/{id}": {"get": {}, "delete": {}}},
                servers=[{"url": "https://example.com/v2"}],
                components={"securitySchemes": {"key": {"in": "header", "name": "X-Key"}}})
    assert list(operations(text)) == ["getHealth"] and "#   request: DELETE /pets\n" in text
    assert "localhost:PORT/v2" in text and "X-Key" in text and "example.com" not in text


def test_hostile_names_stay_text(init, tmp_path):
    names = ["a.b", "x: 1\nmodel: #", "`", "日本", "if", "new", "1st", "\u2028a: b"]
    pet = fields(id=TEXT, **dict.fromkeys(names, {"type": "boolean"}))
    paths = crud(pet, pet, "/2 sets\n#", "/2 sets\n#/{id}")
    paths["/2 sets\n#"]["get"] = {"responses": {"200": body({"type": "array", "items": pet})}}
    paths["/x"] = {"post": {"operationId": "\u2028\n", "requestBody": body(pet)}}
    assert len(operations(init(paths, info={"title": "\n- a"}))) == 11
    del paths["/2 sets\n#"]["get"]
    init(paths)
    play(tmp_path, store(check=lambda sent: set(sent) - {"id"} == set(names)))


def test_references_that_lead_nowhere_or_in_circles(init, tmp_path):
    node = {"$ref": "#/components/Node"}
    with serving(lambda request: pytest.fail("a reference was downloaded")) as url:
        sent = fields(a=node, b={"$ref": url + "/b.json"}, c={"$ref": "#/components/Loop"})
        init(crud(sent, node),
             components={"Node": {**fields(left=node, right=node), "allOf": [node, node]},
                         "Loop": {"$ref": "#/components/Loop"}})
        assert "nothing at 'http://" in prestate("init", "openapi", tmp_path / "api.json").stderr


@pytest.mark.parametrize("text, message", [
    ("model: m", "not a file of OpenAPI"), ("swagger: '1.2'", "not a file of OpenAPI"),
    ("openapi: 3.0.0\npaths: []", "no endpoint"), ('{"openapi": "3", ', "not valid JSON"),
    ("openapi: 3.0.0\npaths:\n" + "".join(f"  /{n}: {{get: {{}}}}\n" for n in range(5001)),
     "more than 5000")], ids=range(5))
def test_a_bad_file_is_explained_and_nothing_is_written(text, message, tmp_path):
    (tmp_path / "api.yaml").write_text(text)
    said = prestate("init", "openapi", tmp_path / "api.yaml", "-o", tmp_path / "m", expect=2).stderr
    assert message in said and "api.yaml:" in said and not (tmp_path / "m").exists()


def test_only_openapi_takes_a_file():
    assert "needs the file" in prestate("init", "openapi", expect=2).stderr
    assert "reads no file" in prestate("init", "adt", BLOG, expect=2).stderr
