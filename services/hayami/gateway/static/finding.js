// Finding typed text in a document, whatever its width, case, spacing and digit separators.

const DIGIT = "[\\d〇一二三四五六七八九十百千]";
const INSIDE_NUMBER = new RegExp(`(?<=${DIGIT})(?=[.,・]?${DIGIT})|(?<=${DIGIT}[.,・])(?=${DIGIT})`, "y");
const CHARACTER = /.[\p{M}ﾞﾟ]*/gsu;
const CONTEXT_LENGTH = 2;
const words = new Intl.Segmenter("ja", { granularity: "word" });

export const normalise = (text) => text.normalize("NFKC").toLowerCase();

/** Matches the phrase in normalised text. */
export function patternOf(phrase, flags = "") {
  const characters = [...normalise(phrase).replace(/\s|(?<=\d),(?=\d{3})/g, "")];
  const isDigit = (index) => /\d/.test(characters[index] ?? "");
  const parts = characters.map((character, index) => {
    if (index === 0) return escaped(character);
    if (isDigit(index - 1) && isDigit(index + 1) && ".・".includes(character)) return "[.・]";
    return (isDigit(index - 1) && isDigit(index) ? ",?" : "\\s*") + escaped(character);
  });
  return new RegExp(parts.join(""), `u${flags}`);
}

const escaped = (character) => `\\u{${character.codePointAt(0).toString(16)}}`;

/** The normalised text and, for each of its UTF-16 units, the code points of `text` that it came from. */
function withOffsets(text) {
  const [pieces, starts, ends] = [[], [], []];
  let start = 0;
  for (const [character] of text.matchAll(CHARACTER)) {
    const end = start + [...character].length;
    pieces.push(normalise(character));
    for (let unit = 0; unit < pieces.at(-1).length; unit++) {
      starts.push(start);
      ends.push(end);
    }
    start = end;
  }
  return { normalised: pieces.join(""), starts, ends };
}

function matches(text, phrases) {
  const wanted = phrases.filter((phrase) => phrase.trim());
  if (!wanted.length) return [];
  const { normalised, starts, ends } = withOffsets(text);
  const characters = [...text];
  return wanted.flatMap((phrase) =>
    [...normalised.matchAll(patternOf(phrase, "g"))].map(({ index: from, 0: { length } }) => {
      const [start, end] = [starts[from], ends[from + length - 1]];
      const span = { text: characters.slice(start, end).join(""), start, end };
      return { span, normalised, from, to: from + length };
    }),
  );
}

/** The spans {text, start, end} where any of the phrases occurs. */
export const occurrences = (text, phrases) => matches(text, phrases).map(({ span }) => span);

/** The few characters that lead up to a span. */
export const contextOf = (text, { start }) =>
  normalise([...text].slice(Math.max(0, start - CONTEXT_LENGTH), start).join(""));

/**
 * The occurrences of a phrase, the likeliest first: whole numbers and words, then those that follow one of
 * `contexts`, then those that are no mere part of one of `cells`.
 */
export function likeliestOccurrences(text, phrase, { contexts = [], cells = [] } = {}) {
  const found = matches(text, [phrase]);
  const segments = words.segment(found[0]?.normalised ?? "");
  const penalty = ({ span, normalised, from, to }) => {
    const cutsNumber = (index) => {
      INSIDE_NUMBER.lastIndex = index;
      return INSIDE_NUMBER.test(normalised);
    };
    const cutsWord = (index) => (segments.containing(index)?.index ?? index) !== index;
    const follows = (context) => context && normalised.endsWith(context, from);
    const isPartOf = (cell) => cell.start <= span.start && span.end <= cell.end && cell.text !== span.text;
    return (
      8 * [from, to].some(cutsNumber) +
      4 * [from, to].some(cutsWord) +
      2 * !contexts.some(follows) +
      cells.some(isPartOf)
    );
  };
  return found
    .map((match) => ({ span: match.span, penalty: penalty(match) }))
    .sort((one, other) => one.penalty - other.penalty)
    .map(({ span }) => span);
}
