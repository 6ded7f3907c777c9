// Hints in stages.

/**
 * Fill the panel of hints for a puzzle that has just been opened.
 * @param {Host} host
 * @param {Board} board
 * @param {Rules} rules
 * @param {HTMLElement} panel
 * @param {() => void} onHintUsed
 */
function attachHints(host, board, rules, panel, onHintUsed) {}
