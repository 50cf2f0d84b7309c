"""What holds for every template, whether or not a test draws each of its branches."""

import pytest
from django.template import engines
from django.urls import get_resolver
from jinja2 import UndefinedError, meta, nodes

from fftable.web.templating import url

JINJA = engines["jinja2"].env


def drawn(source, **values):
    return JINJA.from_string(source).render(values)


@pytest.fixture(scope="module")
def trees():
    sources = {name: JINJA.loader.get_source(JINJA, name)[0] for name in JINJA.list_templates()}
    return {name: JINJA.parse(source) for name, source in sources.items()}


def calls(tree):
    return list(tree.find_all(nodes.Call))


def macros_of(tree):
    return {each.name for each in tree.find_all(nodes.Macro)}


def test_an_undefined_name_is_an_error():
    with pytest.raises(UndefinedError, match="nobody"):
        drawn("{% if nobody %}{% endif %}")


def test_a_line_break_and_its_indentation_are_sent_as_one_space():
    assert drawn("<p>\n    one\n    two</p>") == "<p> one two</p>"


def test_a_line_with_only_a_tag_or_a_comment_is_not_sent():
    assert drawn("a\n  {# why #}\n  {% if true %}\n    b\n  {% endif %}\nc") == "a b c"


def test_a_tag_at_the_end_of_a_line_does_not_join_it_to_the_next():
    assert drawn("<a{% if true %} b{% endif %}\n   c>") == "<a b c>"


def test_a_value_keeps_its_lines_and_its_indentation():
    assert (
        drawn("<textarea>{{ text }}</textarea>", text="a\n\n  b") == "<textarea>a\n\n  b</textarea>"
    )


def test_a_named_url_takes_a_query_and_a_fragment():
    made = url("log", "abc", q="a&b", session=None, fragment="top")
    assert made == "/table/abc/log/?q=a%26b#top"


def test_every_url_that_a_template_names_exists(trees):
    named = {
        call.args[0].value
        for tree in trees.values()
        for call in calls(tree)
        if call.node == nodes.Name("url", "load") and isinstance(call.args[0], nodes.Const)
    }
    assert "home" in named
    assert named - set(get_resolver().reverse_dict) == set()


def test_every_macro_that_a_template_calls_from_another_exists(trees):
    called = {
        (each.template.value, call.node.attr)
        for tree in trees.values()
        for each in tree.find_all(nodes.Import)
        if isinstance(each.template, nodes.Const)
        for call in calls(tree)
        if isinstance(call.node, nodes.Getattr)
        and call.node.node == nodes.Name(each.target, "load")
    }
    assert ("parts/forms.html", "offers") in called
    assert [(file, macro) for file, macro in called if macro not in macros_of(trees[file])] == []


def ambient_names(tree, macro):
    defined = macros_of(tree) | {each.target for each in tree.find_all(nodes.Import)}
    defined |= {each.target.name for each in tree.body if isinstance(each, nodes.Assign)}
    defined |= {each.name for each in macro.find_all(nodes.Name) if each.ctx == "store"}
    imported = (name for each in tree.find_all(nodes.FromImport) for name in each.names)
    defined |= {name if isinstance(name, str) else name[1] for name in imported}
    alone = nodes.Template([macro]).set_environment(JINJA)
    return meta.find_undeclared_variables(alone) - defined


def test_a_macro_uses_only_its_arguments_and_what_its_file_defines(trees):
    found = [
        (file, macro.name, name)
        for file, tree in trees.items()
        for macro in tree.find_all(nodes.Macro)
        for name in ambient_names(tree, macro)
    ]
    assert found == []
