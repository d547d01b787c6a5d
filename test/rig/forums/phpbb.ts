import { FLOORS_A_PAGE, pagesIn, THREADS_A_PAGE } from './stand-in.ts';

/** The forum shows its guests UTC-05:00, in the order of phpBB's default format. */
function dateOf(time) {
  const { dayOfWeek, month, day, year, hour, minute } =
    Temporal.Instant.fromEpochMilliseconds(time).toZonedDateTimeISO('-05:00');
  const clock = `${hour % 12 || 12}:${String(minute).padStart(2, '0')} ${hour < 12 ? 'am' : 'pm'}`;
  return `周${'一二三四五六日'[dayOfWeek - 1]} ${month}月 ${day}, ${year} ${clock}`;
}

const user = (name, sid) =>
  `<a href="./memberlist.php?mode=viewprofile&amp;u=2&amp;${sid}" class="username">${name}</a>`;

const frame = (script, body) => `<body id="phpbb" class="nojs section-${script} ltr">
  <ul id="nav-breadcrumbs" class="linklist"><li><a href="./viewforum.php?f=2">校园</a></li></ul>
  <div id="page-body">${body}</div><ul class="linklist"><li>所有显示的时间为 <span>UTC-05:00</span></li></ul></body>`;

function pagination(items, size, start, link) {
  const pages = Array.from({ length: pagesIn(items, size) }, (_, i) =>
    i * size === start
      ? `<li class="active"><span>${i + 1}</span></li>`
      : `<li><a href="${link}&amp;start=${i * size}">${i + 1}</a></li>`,
  );
  return `<div class="pagination"> ${items.length} 篇 <ul>${pages.join('')}</ul></div>`;
}

function row(board, thread, sid) {
  const link = `./viewtopic.php?f=2&amp;t=${thread.id}&amp;${sid}`;
  const { id, author, time } = board.latest(thread);
  return `<li class="row bg1${thread.pinned ? ' global-announce' : ''}"><dl class="row-item"><dt>
    <a href="${link}" class="topictitle">${thread.title}</a>
    <div class="responsive-show" style="display: none;">${user(author, sid)}</div>
    <div class="topic-poster">由 ${user(thread.floors[0].author, sid)}</div>
    ${pagination(thread.floors, FLOORS_A_PAGE, -1, link)}</dt>
    <dd class="posts">${thread.floors.length - 1} <dfn>回复</dfn></dd><dd class="views">${board.views} <dfn>阅读</dfn></dd>
    <dd class="lastpost"><span><dfn>最新帖子 </dfn>由 ${user(author, sid)}
    <a href="./viewtopic.php?p=${id}&amp;${sid}#p${id}"></a><br />${dateOf(time)}</span></dd></dl></li>`;
}

const floorBox = ({ id, author, time, text }, sid) => `<div id="p${id}" class="post bg2"><div class="postbody">
  <p class="author"><span>由 <strong>${user(author, sid)}</strong> &raquo; </span>${dateOf(time)} </p>
  <div class="content"><blockquote><div><cite>某人 写了：</cite>引文</div></blockquote>${text}</div>
  <div class="signature">签名</div></div></div>`;

export const phpbb = {
  board: () => '/forum/viewforum.php?f=2&sid=0a1b&start=3',
  thread: ({ id }) => `/forum/viewtopic.php?f=2&t=${id}&sid=0a1b&start=4`,
  serve(board, { path, query }) {
    const sid = `sid=${board.views}`;
    const start = Number(query.start ?? 0);
    if (path === '/forum/viewforum.php') {
      const rows = board.byActivity().slice(start, start + THREADS_A_PAGE);
      const pager = pagination(board.threads, THREADS_A_PAGE, start, `./viewforum.php?f=2&amp;${sid}`);
      return frame('viewforum', `<h2>校园</h2><ul>${rows.map((one) => row(board, one, sid)).join('')}</ul>${pager}`);
    }
    const thread = board.find(query.t);
    if (!thread) return frame('viewtopic', '<div id="message"><p>请求的主题不存在。</p></div>');
    const pager = pagination(thread.floors, FLOORS_A_PAGE, start, `./viewtopic.php?t=${thread.id}&amp;${sid}`);
    const boxes = thread.floors.slice(start, start + FLOORS_A_PAGE).map((floor) => floorBox(floor, sid));
    return frame('viewtopic', `<h2 class="topic-title">${thread.title}</h2>${pager}${boxes.join('')}`);
  },
};
