/** Building elements. Strings always become text nodes, so users' text is never read as markup. */

type Child = Node | string | null | false | undefined;
type Attributes = Record<string, string | number | boolean | ((event: never) => void)>;

export const ARROWS: Record<string, [dx: number, dy: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice(2), value as EventListener);
    } else if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children.filter((child): child is Node | string => !!child));
  return element;
}

export function button(label: string, onclick: () => void, attributes: Attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

/** Sets text only if it differs, which spares the layout and screen readers. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** A function that runs `action` only when its key has changed since the last call. */
export function whenChanged(): (key: unknown, action: () => void) => void {
  let last: string | undefined;
  return (key, action) => {
    const text = JSON.stringify(key);
    if (text !== last) action();
    last = text;
  };
}

/** A text field that applies on Enter, and shows what `apply` throws beside itself. */
export function textField(label: string, name: string, apply: (text: string) => void) {
  const error = h("span", { class: "gv-error", role: "alert" });
  const report = (message: string) => {
    error.textContent = message;
    input.setAttribute("aria-invalid", String(!!message));
  };
  let shown = "";
  const input = h("input", {
    type: "text",
    "aria-label": name,
    spellcheck: "false",
    autocomplete: "off",
    // Text that was never applied must not stand beside numbers that it did not make.
    onblur: () => {
      if (!error.textContent) input.value = shown;
    },
    // JupyterLab swallows the change event of Enter.
    onkeydown: (event: KeyboardEvent) => {
      if (event.key === "Escape") show(shown);
      if (event.key !== "Enter") return;
      try {
        apply(input.value);
        show(input.value);
      } catch (problem) {
        report((problem as Error).message);
      }
    },
  });
  const show = (text: string) => {
    input.value = shown = text;
    input.size = Math.min(48, Math.max(12, text.length + 1));
    report("");
  };
  const element = h("span", { class: "gv-field" }, h("label", {}, label, input), error);
  return { element, input, show };
}

/** Follows a pointer from `down` until it lifts. `end` learns whether it was a drag or a click. */
export function drag(
  down: PointerEvent,
  move: (dx: number, dy: number) => void,
  end: (moved: boolean) => void,
): void {
  if (down.button !== 0) return;
  const target = down.target as HTMLElement, done = new AbortController();
  let moved = false;
  target.setPointerCapture(down.pointerId);
  target.addEventListener("pointermove", (event) => {
    const dx = event.clientX - down.clientX, dy = event.clientY - down.clientY;
    moved ||= Math.hypot(dx, dy) > 3;
    if (moved) move(dx, dy);
  }, done);
  for (const type of ["pointerup", "pointercancel"]) {
    target.addEventListener(type, () => {
      done.abort();
      if (moved || type === "pointerup") end(moved);
    }, done);
  }
}

/** A titled section, with notes or small controls in its heading. */
export function panel(name: string, title: string, notes: Child[], ...body: Child[]): HTMLElement {
  return h(
    "section",
    { class: `gv-panel gv-${name}`, "aria-label": title },
    h("div", { class: "gv-heading" }, h("span", { class: "gv-title" }, title), ...notes),
    h("div", { class: "gv-body" }, ...body),
  );
}
