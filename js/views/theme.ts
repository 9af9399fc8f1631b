/** Light and dark colours. Every host sets a text colour, so that tells which one is in use. */

export const LIGHT = {
  background: "#ffffff",
  text: "#1f2430",
  muted: "#5d6675",
  line: "#d5dae1",
  faint: "#f1f3f6",
  accent: "#0b6bb5",
  highlight: "#c2570c",
};
const DARK: Theme = {
  background: "#1b1e24",
  text: "#e6e9ee",
  muted: "#a3acba",
  line: "#3b414c",
  faint: "#272b33",
  accent: "#62b0ee",
  highlight: "#f5a25d",
};
export type Theme = typeof LIGHT;

/** Colours `root` to suit `host` now and whenever the page changes, and reports each change. */
export function followTheme(
  host: HTMLElement,
  root: HTMLElement,
  onChange: (theme: Theme) => void,
  signal: AbortSignal,
): void {
  const probe = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })!;
  let current: Theme | undefined;
  const update = () => {
    probe.clearRect(0, 0, 1, 1);
    probe.fillStyle = getComputedStyle(host).color || "black";
    probe.fillRect(0, 0, 1, 1);
    const theme = probe.getImageData(0, 0, 1, 1).data[1] > 150 ? DARK : LIGHT;
    if (theme === current) return;
    current = theme;
    for (const [name, colour] of Object.entries(theme)) {
      root.style.setProperty(`--gv-${name}`, colour);
    }
    root.style.colorScheme = theme === DARK ? "dark" : "light";
    onChange(theme);
  };
  const mutations = new MutationObserver(update), attachment = new ResizeObserver(update);
  for (const element of [document.documentElement, document.body]) {
    mutations.observe(element, { attributes: true });
  }
  attachment.observe(root);
  // JupyterLab marks the body first, and loads the theme's style sheet after.
  document.addEventListener("load", update, { capture: true, signal });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", update, { signal });
  signal.addEventListener("abort", () => [mutations, attachment].forEach((o) => o.disconnect()));
  update();
}
