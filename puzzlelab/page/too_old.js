// Shows a message in place of a board that would not work. This runs after all other scripts, and
// keeps to the JavaScript of 2009, so that a browser that cannot even parse them still runs it.

if (!document.getElementById("board") || ![].at || !CSS.supports("height", "1svh")) {
  document.documentElement.className = "is-too-old";
}
