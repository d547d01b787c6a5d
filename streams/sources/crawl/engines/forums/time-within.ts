import { parseTime, type Vantage } from '../../../times.ts';

const LONGEST_BYLINE = 300;
const englishMonths = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const chineseMonths = '一 二 三 四 五 六 七 八 九 十 十一 十二'.split(' ');
const units: Record<string, string> = {
  second: '秒',
  minute: '分钟',
  hour: '小时',
  day: '天',
  week: '周',
  month: '月',
  year: '年',
};

/** Each turns a spelling of forum software into one that `parseTime` reads. */
const respellings: [RegExp, (...found: string[]) => string][] = [
  [/(?:星期|[周週])[一二三四五六日天]/g, () => ' '],
  [/(?<=\d)(?:st|nd|rd|th)\b|,|\bat\b/g, () => ' '],
  [/\s+/g, () => ' '],
  [/(十[一二]?|[一二三四五六七八九])月/, (_, name = '') => `${chineseMonths.indexOf(name) + 1}月`],
  [
    new RegExp(String.raw`\b(${englishMonths.join('|')})[a-z]*\.?(?= \d{4}| \d\d? \d{4})`),
    (_, name = '') => `${englishMonths.indexOf(name) + 1}月`,
  ],
  [/(?<!\d)(\d\d?)月 ?(\d\d?)日? (\d{4})/, (_, month, day, year) => `${year}-${month}-${day}`],
  [/(?<!\d)(\d\d?)\.? (\d\d?)月 (\d{4})/, (_, day, month, year) => `${year}-${month}-${day}`],
  [/\btoday\b/, () => '今天'],
  [/\byesterday\b/, () => '昨天'],
  [/less than a minute ago|just now|不到 ?[1一] ?分[钟鐘]前/, () => '刚刚'],
  [
    new RegExp(String.raw`\b(\d+|an?) (${Object.keys(units).join('|')})s? ago`),
    (_, amount, unit = '') => `${Number(amount) || 1}${units[unit]}前`,
  ],
  [/(\d\d?:\d\d(?::\d\d)?) ?(上午|下午)/, (_, clock, half) => `${half}${clock}`],
];

const clock = String.raw`(?: ?(?:上午|下午)? ?\d\d?:\d\d(?::\d\d)?(?: ?[ap]m\b)?)`;
const shapes = [
  String.raw`\d{4} ?[-/.年] ?\d\d? ?[-/.月] ?\d\d?日?${clock}?`,
  String.raw`\d\d?[-/.]\d\d?[-/.]\d{4}${clock}?`,
  `[今昨前]天${clock}?`,
  String.raw`(?:\d+|半) ?[个個]?(?:秒钟?|分[钟鐘]?|小[时時]|天|[周週]|月|年)前|刚刚|剛剛`,
  String.raw`(?<![\d-])\d\d?(?:[-/]\d\d?(?![\d-])|月 ?\d\d?日)${clock}?`,
].map((shape) => new RegExp(shape));

/** Finds the time in a byline such as "by ann » Sun Jul 28, 2013 1:34 pm" or "发表于 昨天 12:30". */
export function timeWithin(byline: string, vantage: Vantage): number | null {
  const given = byline.slice(0, LONGEST_BYLINE).normalize('NFKC').trim().toLowerCase();
  if (/^\d{4}-\d\d-\d\dt|^\d+$/.test(given)) return parseTime(given, vantage);
  const text = respellings.reduce((written, [pattern, respell]) => written.replace(pattern, respell), given);
  const found = shapes.values().flatMap((shape) => shape.exec(text) ?? []);
  return parseTime(found.next().value ?? '', vantage);
}
