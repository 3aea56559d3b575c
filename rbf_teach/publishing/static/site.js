const SMALL_WORDS = "a an and are as by can do does for how i in is it my of on or should the to use versus vs what when why with"
const START_OF_WORD = "(?<![\\p{L}\\p{M}\\p{N}])"
const REST_OF_WORD = "[\\p{L}\\p{M}]*"
const ALIKE = {i: "[iı]", ı: "[iı]", l: "[lł]", ł: "[lł]"}

// The words of a search that count, without capitals and accents.
function wordsOf(query) {
  const words = query.normalize("NFD").replace(/\p{M}|['’]s\b/gu, "").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []
  const telling = words.filter(word => !SMALL_WORDS.split(" ").includes(word))
  return telling.length ? telling : words
}

// Finds a word with any ending, accents or hyphens, in text whose accents are apart from their letters (NFD).
function wordPattern(word) {
  const stem = word.replace(/(?<=.{4})(ations?|ing|ed|ies|es|e|y)$|(?<=..[^s])s$/, "")
  const letters = [...stem].map(letter => `${ALIKE[letter] ?? letter}\\p{M}*`).join("[-– ]?")
  return letters + (stem.length > 3 ? REST_OF_WORD : "s?(?!\\p{L})")
}

function searchPatterns(query) {
  const words = wordsOf(query).map(wordPattern)
  const gap = `(?:['’]s)?[^\\p{L}\\p{N}]*(?:(?:${SMALL_WORDS.replaceAll(" ", "|")}) )*`
  const compiled = pattern => new RegExp(`${START_OF_WORD}(${pattern})`, "giu")
  return {words: words.map(compiled), any: compiled(words.join("|")), phrase: compiled(words.join(gap))}
}

// Marks the whole phrase if it is there, and otherwise each of its words.
function markWords(element, query) {
  const {words, any, phrase} = searchPatterns(query)
  if (!words.length) return
  const sought = element.textContent.normalize("NFD").match(phrase) ? phrase : any
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT)
  const texts = []
  while (walker.nextNode()) texts.push(walker.currentNode)
  for (const text of texts) {
    if (text.parentElement.closest(".math, .live, .how-to-run, script, style")) continue
    const marked = piece => Object.assign(document.createElement("mark"), {textContent: piece})
    const pieces = text.data.normalize("NFD").split(sought).map(piece => piece.normalize())
    text.replaceWith(...pieces.map((piece, index) => (index % 2 ? marked(piece) : piece)))
  }
}

// A phone shows no scroll bar, so a formula or table that is cut between two of its parts looks complete.
function sayWhatScrolls() {
  for (const part of document.querySelectorAll("article :is(mjx-container, span.math, :has(> table))")) {
    const scrolls = getComputedStyle(part).overflowX === "auto" && part.scrollWidth > part.clientWidth + 1
    part.classList.toggle("scrolls", scrolls)
  }
}
new ResizeObserver(() => requestAnimationFrame(sayWhatScrolls)).observe(document.body)

// A link to a section loads no new page, so the theme would leave its drawer open over that section.
addEventListener("click", ({target}) => target.closest("a")?.closest("dialog")?.close())

// Pictures and formulas push a section down after the browser has gone to it, so go there again.
async function landOnSection() {
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)))
  const isFreshVisit = performance.getEntriesByType("navigation")[0]?.type === "navigate"
  if (!target || !isFreshVisit) return
  markWords(target, new URLSearchParams(location.search).get("found") ?? "")
  const mark = target.querySelector("mark")
  mark?.closest("details")?.setAttribute("open", "")

  let readerMoved = false
  for (const move of ["wheel", "touchmove", "keydown"]) addEventListener(move, () => { readerMoved = true })
  await new Promise(loaded => addEventListener("load", loaded))
  await window.MathJax?.startup?.promise
  await document.fonts.ready
  sayWhatScrolls()
  if (readerMoved) return
  target.scrollIntoView({behavior: "instant"})
  if (mark?.getBoundingClientRect().bottom > innerHeight) mark.scrollIntoView({behavior: "instant", block: "center"})
}
landOnSection()

// On paper, an answer cannot be clicked open, and a dark page wastes ink.
addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll("article details:not([open], .hide)")
  const page = document.documentElement
  const theme = page.dataset.theme
  closed.forEach(answer => { answer.open = true })
  page.dataset.theme = "light"
  addEventListener("afterprint", () => {
    closed.forEach(answer => { answer.open = false })
    page.dataset.theme = theme
  }, {once: true})
})
