import { FLOORS_A_PAGE, inChina, minuteOf, pageOf, pagesIn, THREADS_A_PAGE } from './stand-in.ts';

const field = (value) => `data-field='${JSON.stringify(value).replaceAll('"', '&quot;')}'`;
const frame = (body, data = '') =>
  `<title>示例吧</title><script>PageData.forum = { id: "7", forum_id: "7" }; ${data}</script>
  <a class="card_title_fname"> 示例吧 </a>${body}`;

function row(board, thread, now) {
  const { author, time } = board.latest(thread);
  const { month, day } = inChina(time);
  const date = day === inChina(now).day ? minuteOf(time).slice(11) : `${month}-${day}`;
  const data = { id: thread.id, reply_num: board.flat(thread).length - 1, is_top: thread.pinned || null };
  return `<li class=" j_thread_list clearfix" ${field({ ...data, author_name: thread.floors[0].author })}>
    <div class="threadlist_title j_th_tit"><a href="/p/${thread.id}" class="j_th_tit ">${thread.title}</a></div>
    <span class="j_replyer" title="最后回复人: ${author}"></span><span class="threadlist_reply_date"> ${date} </span></li>`;
}

function list(board, offset, now) {
  const rows = board.byActivity().slice(offset, offset + THREADS_A_PAGE);
  const next = offset + THREADS_A_PAGE;
  const pager = next < board.threads.length ? `<a href="/f?kw=%CA%BE%C0%FD&pn=${next}" class="next">下一页</a>` : '';
  return frame(`<code class="pagelet_html" style="display:none;"><!--<ul id="thread_list">
    ${rows.map((thread) => row(board, thread, now)).join('<li class="clearfix">广告</li>')}</ul>
    <div id="frs_list_pager">${pager}</div>--></code>`);
}

function floorBox({ id, number, author, text, time, comments }) {
  const content = { post_id: id, post_no: number, forum_id: 7, comment_num: comments.length };
  return `<div class="l_post j_l_post" ${field({ author: { user_name: author }, content })}>
    <div id="post_content_${id}" class="d_post_content" style="display:${number === 3 ? 'none' : ''};">${text}
    <div class="replace_div"><div class="replace_tip">点击展开，查看完整图片</div></div></div>
    <div class="post-tail-wrap"><span class="tail-info">${number}楼</span><span class="tail-info">${minuteOf(time)}</span></div></div>`;
}

function threadPage(board, thread, number) {
  const advertisement = '<div class="l_post j_l_post" data-field="{}"><div class="d_post_content">立即下载</div></div>';
  return frame(
    `<li class="l_reply_num"><span class="red">${board.flat(thread).length - 1}</span>回复贴，共<span class="red">${pagesIn(thread.floors, FLOORS_A_PAGE)}</span>页</li>
    <h3 class="core_title_txt" title="${thread.title}"></h3>
    ${pageOf(thread.floors, number, FLOORS_A_PAGE).map(floorBox).join(advertisement)}`,
    `PageData.thread = { author: "", thread_id:${thread.id} };`,
  );
}

function firstComments(thread, number) {
  const info = ({ id, author, time, text }) => ({
    comment_id: String(id),
    username: author,
    now_time: time / 1000 + 17,
    content: `${text}<img class="BDE_Smiley">`,
  });
  const floors = pageOf(thread.floors, number, FLOORS_A_PAGE).filter(({ comments }) => comments.length > 0);
  const lists = floors.map(({ id, comments }) => [
    id,
    { comment_num: comments.length, comment_info: comments.slice(0, 10).map(info) },
  ]);
  return { errno: 0, data: { comment_list: Object.fromEntries(lists), user_list: [] } };
}

function commentPage({ comments }, number) {
  const rows = pageOf(comments, number, 10).map(
    ({ id, author, text, time }) => `<li class="lzl_single_post" ${field({ spid: id, user_name: author })}>
      <span class="lzl_content_main"> ${text} </span><span class="lzl_time">${minuteOf(time)}</span></li>`,
  );
  return `${rows.join('')}<li class="lzl_li_pager" ${field({ total_page: pagesIn(comments, 10) })}></li>`;
}

export const tieba = {
  nests: true,
  // The board's name is in GBK, as in old links.
  board: () => '/f?kw=%CA%BE%C0%FD',
  thread: ({ id }) => `/p/${id}?pn=2&see_lz=1`,
  serve(board, { path, query }, clock) {
    if (path === '/f') return list(board, Number(query.pn ?? 0), clock.now());
    const thread = board.find(query.tid ?? path.slice('/p/'.length));
    const number = Number(query.pn ?? 1);
    if (!thread) return '<title>贴吧404</title><h1>很抱歉，该贴已被删除。</h1>';
    if (path === '/p/totalComment') return firstComments(thread, number);
    if (path !== '/p/comment') return threadPage(board, thread, number);
    return commentPage(
      thread.floors.find(({ id }) => id === Number(query.pid)),
      number,
    );
  },
};
