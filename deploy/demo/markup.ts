import { crc32 } from 'node:zlib';

const SITE = '青岚大学城论坛（虚构演示）';
export const BOARD = { name: '校园生活', path: 'forum.php?mod=forumdisplay&fid=2' };

const STYLE = `
body { margin: 0; background: #f3f5f7; color: #26303a; font: 15px/1.7 system-ui, sans-serif }
a { color: #1f5f9e; text-decoration: none } a[href]:hover { text-decoration: underline }
em, cite { font-style: normal } h1 { margin: 0; font-size: 20px } table { width: 100%; border-collapse: collapse }
#demo { position: sticky; top: 0; padding: 6px; background: #ffe9a8; text-align: center }
#hd { padding: 16px; background: #1f5f9e; color: #fff; font-size: 22px; text-align: center }
#wp { max-width: 960px; margin: auto; padding: 0 12px 40px } #pt, .pgs { margin: 12px 0 }
#threadlist, #postlist, #messagetext { margin-top: 12px; background: #fff; border: 1px solid #d8dee4 }
#threadlist td, #threadlist th, .pls, .plc, #messagetext { padding: 10px 14px; text-align: left; font-weight: 400 }
#threadlist tr, .plhin { border-top: 1px solid #e6eaee } [id^=stickthread] { background: #fffaf0 }
.by, .num { font-size: 13px; white-space: nowrap } .by em, .num em { display: block }
.by em, .num em, .xg1, .pti, .pipe { color: #6b7682; font-size: 13px } .pipe { margin: 0 6px }
.favatar.pls { padding: 0 } .pls { width: 130px; background: #eaf1f7; vertical-align: top } .pi strong { float: right; font-size: 13px }
.t_f { padding: 10px 0 } .psth { margin: 6px 0 0; font-size: 13px; color: #a35a00 }
.pstl { display: flex; gap: 10px; padding: 4px 0; border-top: 1px dashed #d8dee4; font-size: 14px } .psta { flex: none }
.pg > * { display: inline-block; margin: 2px; padding: 0 10px; background: #fff; border: 1px solid #d8dee4 }
.pg strong { background: #1f5f9e; color: #fff }`;

const SCRIPT = `
async function ajaxget(url, target) {
  const xml = new DOMParser().parseFromString(await (await fetch(url + '&inajax=1')).text(), 'text/xml');
  document.getElementById(target).innerHTML = xml.documentElement.textContent;
}
addEventListener('click', (event) => {
  const target = event.target.getAttribute('ajaxtarget');
  if (target) { event.preventDefault(); ajaxget(event.target.href, target); }
});`;

const entities: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', '\n': '<br />\n' };

export function escaped(text: string): string {
  return text.replace(/[&<>"\n]/g, (character) => entities[character] ?? character);
}

/** A whole page, under the banner that says that none of it is real. */
export function frame(title: string, kind: string, body: string): string {
  return `<!DOCTYPE html>
<html lang="zh-CN">
<head>
<meta charset="utf-8" />
<meta name="viewport" content="width=device-width, initial-scale=1" />
<title>${escaped(title)} - ${SITE}</title>
<meta name="generator" content="Discuz! X3.5" />
<link rel="icon" href="data:," />
<style>${STYLE}</style>
<script>${SCRIPT}</script>
</head>
<body id="nv_forum" class="pg_${kind}">
<div id="demo">演示论坛：地名、人名和内容全部虚构 · A made-up forum for Tingfeng's demo</div>
<div id="hd">${SITE}</div>
<div id="wp" class="wp">
<div id="pt" class="bm cl"><div class="z">
<a href="./" class="nvhm">首页</a> <em>&rsaquo;</em> <a href="${escaped(BOARD.path)}">${BOARD.name}</a>
</div></div>
${body}
</div>
</body>
</html>`;
}

/** Like Discuz!, says how long ago and keeps the exact time in a `title`. */
export function when(time: number): string {
  const local = Temporal.Instant.fromEpochMilliseconds(time).toZonedDateTimeISO('Asia/Shanghai');
  const exact = `${local.year}-${local.month}-${local.day} ${local.toPlainTime().toString({ smallestUnit: 'second' })}`;
  const seconds = Math.floor((Date.now() - time) / 1000);
  if (seconds >= 24 * 3600) return exact;
  const [size, unit] = seconds >= 3600 ? [3600, '小时'] : seconds >= 60 ? [60, '分钟'] : [1, '秒'];
  return `<span title="${exact}">${seconds < 1 ? '刚刚' : `${Math.floor(seconds / size)}&nbsp;${unit}前`}</span>`;
}

export function authorLink(author: string, classes: string): string {
  return `<a href="home.php?mod=space&amp;uid=${crc32(author) % 1e6}" class="${classes}">${escaped(author)}</a>`;
}

export interface Page<T> {
  items: T[];
  number: number;
  last: number;
}

/** Like Discuz!, answers a page number past the end with the last page. */
export function pageOf<T>(all: readonly T[], size: number, asked: number): Page<T> {
  const last = Math.max(1, Math.ceil(all.length / size));
  const number = Math.min(Math.max(asked, 1), last);
  return { items: all.slice((number - 1) * size, number * size), number, last };
}

export function pager({ number, last }: Page<unknown>, path: string, attributes = ''): string {
  if (last === 1) return '';
  const link = (page: number, label: string, role = '') =>
    `<a href="${escaped(path)}&amp;page=${page}"${role && ` class="${role}"`}${attributes}>${label}</a>`;
  return [
    '<div class="pgs mtm mbm cl"><div class="pg">',
    number > 1 ? link(number - 1, '上一页', 'prev') : '',
    ...Array.from({ length: last }, (_, i) =>
      i + 1 === number ? `<strong>${number}</strong>` : link(i + 1, `${i + 1}`),
    ),
    `<label><span title="共 ${last} 页">${number} / ${last} 页</span></label>`,
    number < last ? link(number + 1, '下一页', 'nxt') : '',
    '</div></div>',
  ].join('');
}
