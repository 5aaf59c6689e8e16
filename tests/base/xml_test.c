#include "base/xml.h"
#include "tests/support/fixture.h"

static const XmlElement *read_xml(Fixture *t, const char *text)
{
    return xml_read(t->arena, source_from_string(t->arena, "f.xml", text), &t->diag);
}

TEST(attributes_with_and_without_a_prefix_differ)
{
    const XmlElement *root =
        read_xml(t, "<u:a xmlns:u='urn:u' xmi:type='K'\n  g='a &amp;&amp; b&lt;'>"
                    "x<b type='T'/><![CDATA[<y]]></u:a>");
    assert_string_equal(root->name, "a");
    assert_string_equal(root->uri, "urn:u");
    assert_null(xml_attribute(root, "type"));
    assert_string_equal(xml_prefixed_attribute(root, "type"), "K");
    assert_string_equal(xml_attribute(root, "g"), "a && b<");
    assert_string_equal(root->text, "x<y");
    assert_string_equal(xml_attribute(xml_child(root, "b"), "type"), "T");
    assert_int_equal(xml_attribute_position(root, "g").line, 2);
    assert_int_equal(xml_attribute_position(root, "g").column, 6);
}

TEST(lines_go_beyond_65535)
{
    Text text = text_new(t->arena);
    text_add(&text, "<a>");
    for (int i = 0; i < 70000; i++)
        text_add(&text, "<b c='d'/>\n");
    text_add(&text, "é<last\n/></a>");
    const XmlElement *last = xml_child(read_xml(t, text_string(&text)), "last");
    assert_int_equal(last->position.line, 70001);
    assert_int_equal(last->position.column, 2);
}

TEST(declared_encodings_are_decoded)
{
    assert_string_equal(
        read_xml(t, "<?xml version='1.0' encoding='Shift_JIS'?><a>\x8f\xf3</a>")->text, "状");
    assert_string_equal(
        read_xml(t, "<?xml version='1.0' encoding='windows-1252'?><a>\x80</a>")->text, "€");
    assert_string_equal(
        read_xml(t, "\xEF\xBB\xBF<?xml version='1.0' encoding='UTF-16'?><a>é</a>")->text, "é");
    assert_string_equal(
        read_xml(t, "<?xml version='1.0' encoding='GB2312'?><a>\xD7\xB4\xCC\xAC</a>")->text,
        "状态");
    assert_string_equal(read_xml(t, "<?xml version='1.0' encoding='UTF-16'?><a>é</a>")->text, "é");
    assert_string_equal(read_xml(t, "<?xml version='1.0' encoding='martian'?><a>é</a>")->text, "é");
}

TEST(the_first_fault_is_reported)
{
    assert_null(read_xml(t, "<a>\n<b>\n</a>\n<"));
    assert_int_equal(t->diag.error_count, 1);
    assert_contains(fixture_messages(t), "f.xml:3:");
}

TEST(entities_are_refused)
{
    assert_null(read_xml(t, "<!DOCTYPE a [\n<!ENTITY e 'x'>]><a>&e;</a>"));
    assert_contains(fixture_messages(t), "f.xml:2:1: error: the entity 'e'");
    assert_null(read_xml(t, "<!DOCTYPE a SYSTEM 'absent.dtd'><a>&nbsp;</a>"));
    assert_contains(fixture_messages(t), "nbsp");
    assert_non_null(read_xml(t, "<!DOCTYPE a SYSTEM 'absent.dtd'><a/>"));
}

static const XmlElement *read_nested(Fixture *t, int depth)
{
    Text text = text_new(t->arena);
    for (int i = 0; i < 2 * depth; i++)
        text_add(&text, i < depth ? "<a>" : "</a>");
    return read_xml(t, text_string(&text));
}

TEST(depth_is_limited)
{
    assert_non_null(read_nested(t, XML_MAX_DEPTH));
    assert_null(read_nested(t, XML_MAX_DEPTH + 1));
    assert_contains(fixture_messages(t), "nested more than 200 deep");
}

TEST(the_root_is_sniffed_past_the_prolog)
{
    const Source *source = source_from_string(
        t->arena, "f", "<?xml?><!-- <no> --><!DOCTYPE x [<!ENTITY e 'v'>]><s:yes n='urn:n'><in");
    assert_true(xml_root_is(source, "yes"));
    assert_false(xml_root_is(source, "ye"));
    assert_true(xml_root_mentions(source, "urn:n"));
    assert_false(xml_root_mentions(source, "in"));
    assert_false(xml_is_likely(source_from_string(t->arena, "f", "model: m")));
}

RUN_TESTS(CASE(attributes_with_and_without_a_prefix_differ), CASE(lines_go_beyond_65535),
          CASE(declared_encodings_are_decoded), CASE(the_first_fault_is_reported),
          CASE(entities_are_refused), CASE(depth_is_limited),
          CASE(the_root_is_sniffed_past_the_prolog))
