// The model's own picture of its board. As an image, it can run no script.

const STYLE_OF_NEWEST = "<style>.newest * { stroke: #e8590c; stroke-width: 3 }</style>";

/**
 * @param {Picture} picture
 * @param {Values[]} domains
 * @param {number | undefined} newest The variable that has just changed.
 */
export function addressOfPicture({ before, marks, after }, domains, newest) {
  const drawn = marks
    .filter(([variable, value]) => isOnly(domains[variable], value))
    .map(([variable, , mark]) => (variable === newest ? `<g class="newest">${mark}</g>` : mark));
  const svg = before + STYLE_OF_NEWEST + drawn.join("") + after;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/**
 * @param {Values} values
 * @param {Value} value
 */
function isOnly(values, value) {
  return values.length === 1 && values[0][0] === value && values[0][1] === value;
}
