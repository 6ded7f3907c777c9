// Light or dark: as the system has it, until the player chooses. page.css has the colours.

/** @param {boolean} isDark */
function showTheme(isDark) {
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  byId("theme").textContent = isDark ? "Light" : "Dark";
}

/** Choose the first theme, and make its button work. */
function attachTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  let choice = readStored("theme");
  const isDark = () => (choice === null ? system.matches : choice === "dark");
  showTheme(isDark());
  system.addEventListener("change", () => showTheme(isDark()));
  byId("theme").addEventListener("click", () => {
    choice = isDark() ? "light" : "dark";
    writeStored("theme", choice);
    showTheme(isDark());
  });
}
