// Keeps the step and the selected cell in the address, for a reload, a bookmark or a link.

/** Safari refuses more than 100 changes of address in 30 seconds. */
const MILLISECONDS_BETWEEN_CHANGES = 350;

/** @typedef {{step: number, cell: number | undefined}} Place */

/** @returns {Place} */
export function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [step, cell] = ["step", "cell"].map((name) => {
    const text = fields.get(name) ?? "";
    return /^\d+$/.test(text) ? Number(text) : undefined;
  });
  return { step: step ?? 0, cell };
}

let wantedHash = "";
let isAddressResting = false;

/** @param {Place} place */
export function writeAddress({ step, cell }) {
  wantedHash = step === 0 && cell === undefined ? "" : `#step=${step}`;
  if (cell !== undefined) wantedHash += `&cell=${cell}`;
  if (!isAddressResting) updateAddress();
}

function updateAddress() {
  isAddressResting = wantedHash !== location.hash;
  if (!isAddressResting) return;
  // The Back button leaves the page, and does not go through every step.
  history.replaceState(null, "", location.href.split("#")[0] + wantedHash);
  setTimeout(updateAddress, MILLISECONDS_BETWEEN_CHANGES);
}
