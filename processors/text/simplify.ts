import compatibility from 'opencc-js/dict/CJK_Compatibility_Ideographs';
import hongKong from 'opencc-js/dict/HKVariantsRev';
import traditional from 'opencc-js/dict/TSCharacters';
import taiwan from 'opencc-js/dict/TWVariantsRev';

const FULL_WIDTH_OFFSET = 0xfee0;
/** OpenCC converts these, but Simplified text has them too (乾隆, 著名), and must come through as it is. */
const ALSO_SIMPLIFIED = '乾著';

function pairsOf(table: string): [string, string][] {
  return table.split('|').map((pair) => pair.split(' ') as [string, string]);
}

function chineseForms(): Map<string, string> {
  const forms = new Map(pairsOf(traditional));
  const simplified = new Set(forms.values());
  for (const [variant, standard] of [taiwan, hongKong, compatibility].flatMap(pairsOf)) {
    const form = forms.get(standard) ?? standard;
    if (!forms.has(variant) && !simplified.has(variant)) forms.set(variant, form);
  }
  for (const character of ALSO_SIMPLIFIED) forms.delete(character);
  return forms;
}

function buildTable(): Uint16Array {
  const table = new Uint16Array(0x10000).map((_, unit) => unit);
  const set = (from: string, to: string): void => {
    if (from.length === 1 && to.length === 1) table[from.charCodeAt(0)] = to.charCodeAt(0);
  };
  const everyUnit = Buffer.from(table.buffer).toString('utf16le');
  for (const [capital] of everyUnit.matchAll(/\p{Changes_When_Lowercased}/gu)) set(capital, capital.toLowerCase());
  for (const [wide] of everyUnit.matchAll(/[０-９Ａ-Ｚａ-ｚ]/g))
    set(wide, String.fromCharCode(wide.charCodeAt(0) - FULL_WIDTH_OFFSET).toLowerCase());
  for (const [from, to] of chineseForms()) set(from, to);
  // A few forms lead on to another (薴, 苧, 苎). Following them makes a second fold change nothing.
  return table.map((unit) => table[unit] ?? unit);
}

const table = buildTable();
const scratchBytes = Buffer.allocUnsafeSlow(32 * 1024);
const scratch = new Uint16Array(scratchBytes.buffer);

/**
 * Folds Traditional characters to Simplified, full-width letters and digits to ASCII, and capitals to lower case.
 * It goes unit for unit, so an offset in the result is the same offset in `text`.
 */
export function simplify(text: string): string {
  let simplified = '';
  for (let start = 0; start < text.length; start += scratch.length) {
    const length = Math.min(scratch.length, text.length - start);
    for (let at = 0; at < length; at++) scratch[at] = table[text.charCodeAt(start + at)] ?? 0;
    simplified += scratchBytes.toString('utf16le', 0, 2 * length);
  }
  return simplified;
}
