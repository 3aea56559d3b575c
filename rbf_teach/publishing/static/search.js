// Lists the sections that hold the words of the query. SECTIONS is the index; site.js has the patterns.
const MOST_RESULTS = 60
const MOST_WORDS = 12
const WEIGHTS = {notebooks: 2, docs: 1} // lessons explain best
const query = new URLSearchParams(location.search).get("q") ?? ""
const count = (pattern, text) => text.match(pattern)?.length ?? 0
const holds = (pattern, text) => text.search(pattern) >= 0
const allNames = SECTIONS.map(({title, terms}) => `${title} ${terms}`).join(" ").toLowerCase()
const allText = allNames + SECTIONS.map(({text}) => text).join(" ")

// A word that the site does not have may be a slip for one in a heading or the glossary.
function corrected(word) {
  if (word.length < 6 || word.length > 30 || holds(searchPatterns(word).any, allText)) return word
  const slips = [...word.slice(1)].map((_, at) => `${word.slice(0, at + 1)}\\p{L}{0,3}${word.slice(at + 3)}`)
  return allNames.match(new RegExp(`${START_OF_WORD}(?:${slips.join("|")})(?!\\p{L})`, "u"))?.[0] ?? word
}

// The query as it was typed, in the course's spelling, and in the course's terms.
function readingsOf(query) {
  const typed = wordsOf(query).slice(0, MOST_WORDS).join(" ")
  const spelled = typed
    .replace(/(?<=\w{3})is(?=(e[sdr]?|ers|ing|ations?)\b)/g, "iz")
    .replace(/(?<=\w{3})our/g, "or")
    .replace(/tre(?=s?\b)/g, "ter")
  const renamed = Object.entries(OTHER_NAMES).flatMap(([ours, theirs]) => {
    const pattern = new RegExp(`\\b(?:${theirs})s?\\b`)
    return pattern.test(spelled) ? [spelled.replace(pattern, ours)] : []
  })
  const joined = spelled.replace(/(\w+) (?=(\w+))/g, (both, one, next) => (allNames.includes(one + next) ? one : both))
  const mended = renamed.length ? joined : joined.split(" ").map(corrected).join(" ")
  return [...new Set([typed, mended, ...renamed])].filter(Boolean)
}

// Returns how many of the words the section lacks, and how well it answers.
function rate({page, title, terms, text}, {words, phrase}) {
  const names = `${title}, ${terms}`
  const each = words.map(word => 4 * holds(word, names) + Math.log(1 + count(word, text)))
  const isThePhrase = name => holds(phrase, name) && !/\p{L}/u.test(name.replace(phrase, "").replace(/^ ?the /i, ""))
  const isItsSubject = names.split(/[,():·]/).some(isThePhrase)
  const together = 8 * isItsSubject + 5 * holds(phrase, title) + 3 * holds(phrase, `${names} ${text}`)
  const weight = (WEIGHTS[page.split("/")[0]] ?? 0.7) * (title.startsWith("Optional") ? 0.8 : 1)
  const lacks = each.filter(part => !part).length
  return {lacks, score: (each.reduce((sum, part) => sum + part) + together) * weight / 3 ** lacks}
}

function context(text, reading) {
  const {words, phrase} = searchPatterns(reading)
  const place = [phrase, ...words].map(pattern => text.search(pattern)).find(index => index >= 0) ?? 0
  const start = place < 80 ? 0 : text.indexOf(" ", place - 80) + 1
  const from = start > place ? place : start
  const end = text.indexOf(" ", from + 200)
  return (from ? "… " : "") + (end < 0 ? text.slice(from) : `${text.slice(from, end)} …`)
}

function result({section: {page, id, title, within, text}, reading}) {
  const link = document.createElement("a")
  link.href = `${page.split("/").map(encodeURIComponent).join("/")}?found=${encodeURIComponent(reading)}#${id}`
  link.textContent = (within === title ? title : `${within} › ${title}`).normalize()
  const quotation = document.createElement("p")
  quotation.textContent = context(text, reading)
  markWords(quotation, reading)
  const item = document.createElement("li")
  item.append(link, quotation)
  return item
}

const rated = readingsOf(query).flatMap(reading => {
  const patterns = searchPatterns(reading)
  return SECTIONS.map(section => ({section, reading, ...rate(section, patterns)})).filter(({score}) => score)
})
// A long page, such as the glossary, has almost any two words. So unless a lesson has them all, fewer will do.
const fewest = Math.min(...rated.filter(({section}) => section.page.startsWith("notebooks/")).map(({lacks}) => lacks))
const best = rated.filter(({lacks}) => lacks <= fewest).sort((one, other) => other.score - one.score)
const found = best.filter((each, place) => best.findIndex(({section}) => section === each.section) === place)
document.querySelector("#search-results ul").append(...found.slice(0, MOST_RESULTS).map(result))
document.querySelector(".bd-search-container input").value = query
if (query) {
  const amount = found.some(({lacks}) => lacks) ? "No lesson has all of these words. Sections with some" : "Sections found"
  const limit = found.length > MOST_RESULTS ? ` Here are the best ${MOST_RESULTS}.` : ""
  document.querySelector("#search-results p").textContent = `${amount}: ${found.length}.${limit}`
}
