import { isCredit } from './byline.ts';
import { isLink, type Line, proseIn } from './layout.ts';

/** A list may show a few sentences under each of its headlines, and one under an article shows fewer. */
export const LONGEST_TEASER = 250;
const LONGEST_TEASER_BELOW = 100;
const LONGEST_BOILERPLATE = 150;

const boilerplate = [
  /^[(（【[]?(责任编辑|責任編輯|责编|编辑[:：]|免责声明|版权声明|特别声明|本文来源|文章关键词|[上下]一[篇条页]|分享到|打印本页|关闭窗口)/,
  /^(相关资讯请关注|点击进入|返回.{0,6}(首页|查看更多)|安装.{2,8}客户端)|^(为你|热门|相关)(推荐|阅读)$|【点击.{0,4}】|扫(描|一扫).{0,6}二维码.{0,2}关注/,
  /未经.{0,12}(授权|许可|允许).{0,8}转载/,
];

/** A link to another article. */
export const isTeaser = (line: Line): boolean => isLink(line) && line.headlined && !isCredit(line);

export const proseOf = (lines: Line[]): number => lines.reduce((sum, line) => sum + proseIn(line), 0);

/** The lines of running text that are the article's own. None if they are a list of other articles. */
export function bodyOf(run: Line[]): Line[] {
  const own = run.slice(0, endOf(run));
  if (isList(own)) return [];
  const isBoilerplate = ({ text }: Line) =>
    text.length < LONGEST_BOILERPLATE && boilerplate.some((sign) => sign.test(text));
  return own.filter((line) => !isLink(line) && !isBoilerplate(line));
}

/** Where the list of other articles starts that follows many a one. */
function endOf(run: Line[]): number {
  let teasers = run.filter(isTeaser).length;
  const prose = proseOf(run);
  let above = 0;
  for (const [index, line] of run.entries()) {
    if (isTeaser(line)) {
      if (above >= LONGEST_TEASER_BELOW && teasers >= 3 && prose - above < teasers * LONGEST_TEASER_BELOW) return index;
      teasers--;
    }
    above += proseIn(line);
  }
  return run.length;
}

/** Whether headlines and sentences take turns. */
function isList(run: Line[]): boolean {
  const pattern = run.map((line) => (isTeaser(line) ? 'h' : proseIn(line) ? 'p' : '')).join('');
  const turns = pattern.split('hp').length - 1;
  return turns >= 2 && proseOf(run) < turns * LONGEST_TEASER;
}
