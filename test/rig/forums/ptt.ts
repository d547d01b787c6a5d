import { minuteOf, pageOf, pagesIn } from './stand-in.ts';

const ARTICLES_A_PAGE = 3;
const pathOf = ({ floors: [post] }) => `/bbs/Sample/M.${post.time / 1000}.A.${post.id}.html`;
const frame = (body) =>
  `<div id="topbar"><a class="board"><span class="board-label">看板 </span>Sample</a></div>${body}`;

export const row = (score, title, author = '-') =>
  `<div class="r-ent"><div class="nrec"><span>${score}</span></div><div class="title">${title}</div>
  <div class="meta"><div class="author">${author}</div></div></div>`;

const rowOf = (thread) =>
  row(thread.floors.length - 1 || '', `<a href="${pathOf(thread)}">${thread.title}</a>`, thread.floors[0].author);

function index(board, asked) {
  const ordinary = board.threads.filter(({ pinned }) => !pinned);
  const number = Number(asked || pagesIn(ordinary, ARTICLES_A_PAGE));
  const pinned = asked ? [] : board.threads.filter((thread) => thread.pinned);
  const older = number > 1 ? `href="/bbs/Sample/index${number - 1}.html"` : '';
  return frame(`<div class="btn-group-paging"><a href="/bbs/Sample/index1.html">最舊</a><a ${older}>&lsaquo; 上頁</a></div>
    <div class="r-list-container bbs-screen">${row('', '(本文已被刪除) [someone]')}
    ${pageOf(ordinary, number, ARTICLES_A_PAGE).map(rowOf).join('')}
    <div class="r-list-sep"></div>${pinned.map(rowOf).join('')}</div>`);
}

const header = (tag, value) =>
  `<div class="article-metaline"><span class="article-meta-tag">${tag}</span><span class="article-meta-value">${value}</span></div>`;

const push = ({ author, text, time }) =>
  `<div class="push"><span class="push-tag">推 </span><span class="push-userid">${author}</span><span class="push-content">: ${text}</span><span class="push-ipdatetime"> 192.0.2.7 ${minuteOf(time).slice(5).replace('-', '/')}\n</span></div>`;

export const article = ({ title, floors: [post, ...pushes] }) =>
  frame(`<div id="main-content" class="bbs-screen">${header('作者', `${post.author} (暱稱)`)}${header('標題', title)}
<span class="f2">※ 引述《someone》之銘言：\n</span><span class="f6">: 引文\n</span>
${post.text}\n\n--\n<span class="f2">※ 發信站: 批踢踢實業坊(ptt.cc), 來自: 192.0.2.7\n</span>${pushes.map(push).join('')}<span class="f2">※ 編輯: ${post.author} (192.0.2.7), 03/15/2026 09:00:00\n</span></div>`);

export const ptt = {
  settings: { cookie: 'over18=1' },
  board: () => '/bbs/Sample/index1.html',
  thread: pathOf,
  serve(board, { path, headers }) {
    if (path === '/ask/over18')
      return '<div class="over18-notice"></div><form action="/ask/over18" method="post"></form>';
    if (headers.cookie !== 'over18=1') return [302, '', { location: `/ask/over18?from=${path}` }];
    const [isIndex, number] = /index(\d*)\.html$/.exec(path) ?? [];
    if (isIndex) return index(board, number);
    const thread = board.threads.find((one) => pathOf(one) === path);
    return thread && article(thread);
  },
};
