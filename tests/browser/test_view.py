"""The view layer in a real DOM."""

import pytest

PRELUDE = """
const main = document.querySelector("script[type=module][src]").src;
const { h, render, createPortal, useState, useRef, useEffect, useLayoutEffect } =
  await import(new URL("view/index.js", main));
const root = document.body.appendChild(document.createElement("div"));
"""


@pytest.fixture
def run_script(player):
    player.page.goto("/nowhere")
    return lambda script: player.page.evaluate(f"async () => {{ {PRELUDE} {script} }}")


def test_a_sequence_of_random_trees_renders_as_each_would_alone(run_script):
    mismatches = run_script("""
      let state = 1;
      const draw = (count) => (state = (state * 48271) % 2147483647) % count;
      const Wrapper = ({ children }) => children;
      const createTree = (depth) => {
        const kind = draw(depth > 3 ? 2 : 6);
        if (kind < 2) return kind ? `t${draw(3)}` : null;
        const children = Array.from({ length: draw(5) }, () => createTree(depth + 1));
        const props = { key: draw(2) ? draw(4) : undefined, class: draw(2) ? `c${draw(2)}` : null };
        return kind === 2 ? children : h([Wrapper, "p", "b"][kind - 3], props, ...children);
      };
      const format = (node) => {
        if (!node || typeof node === "string") return node ?? "";
        if (Array.isArray(node)) return node.map(format).join("");
        const { type, props } = node;
        if (type === Wrapper) return format(props.children);
        const attribute = props.class ? ` class="${props.class}"` : "";
        return `<${type}${attribute}>${format(props.children)}</${type}>`;
      };
      return Array.from({ length: 500 }, () => createTree(0)).filter((tree) => {
        render(tree, root);
        return root.innerHTML !== format(tree);
      }).length;
    """)
    assert mismatches == 0


def test_an_input_keeps_its_focus_and_text_while_its_siblings_change(run_script):
    assert run_script("""
      let setCount;
      const Items = () => {
        const [count, setValue] = useState(0);
        setCount = setValue;
        return Array.from({ length: count }, (_, index) => h("i", null, index));
      };
      const renderForm = (hasNote) =>
        render([hasNote && h("p", null, "<note>"), h(Items), h("input"), "end"], root);
      renderForm(false);
      const input = root.querySelector("input");
      input.focus();
      input.value = "typed";
      renderForm(true);
      setCount(2);
      await null;
      return [root.innerHTML, document.activeElement.value];
    """) == ["<p>&lt;note&gt;</p><i>0</i><i>1</i><input>end", "typed"]


def test_effects_follow_their_dependencies_and_are_undone_on_unmount(run_script):
    assert run_script("""
      const log = [];
      const target = document.createElement("div");
      const Child = ({ value }) => {
        const ref = useRef(null);
        useLayoutEffect(() => {
          log.push(`layout ${value} ${ref.current.isConnected}`);
          return () => log.push(`undo ${value}`);
        }, [value]);
        useEffect(() => void log.push("effect"), []);
        return h("svg", { ref }, createPortal(value, target));
      };
      for (const value of ["a", "a", "b"]) render(h(Child, { value }), root);
      log.push(target.textContent, root.firstChild instanceof SVGElement);
      render(null, root);
      return [...log, target.textContent];
    """) == ["layout a true", "effect", "undo a", "layout b true", "b", True, "undo b", ""]
