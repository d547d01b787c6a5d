import type { Comment, Floor, Thread } from './board.ts';
import { authorLink, BOARD, escaped, frame, pageOf, pager, when } from './markup.ts';

// Discuz!'s own defaults.
const THREADS_A_PAGE = 20;
const FLOORS_A_PAGE = 10;
const COMMENTS_A_PAGE = 5;

const floorNames = ['楼主', '沙发', '板凳', '地板'];

const threadPath = (id: number) => `forum.php?mod=viewthread&tid=${id}`;
const commentsPath = (threadId: number, floor: Floor) =>
  `forum.php?mod=misc&action=commentmore&tid=${threadId}&pid=${floor.id}`;

export function listPage(threads: readonly Thread[], asked: number): string {
  const page = pageOf(threads, THREADS_A_PAGE, asked);
  return frame(
    BOARD.name,
    'forumdisplay',
    `<h1 class="xs2"><a href="${escaped(BOARD.path)}">${BOARD.name}</a>
<span class="xs1 xw0 i xg1">主题: <strong class="xi1">${threads.length}</strong></span></h1>
<div id="threadlist" class="tl bm bmw"><table summary="forum_2" id="threadlisttableid">
${page.items.map(listEntry).join('\n')}
</table></div>
<span id="fd_page_bottom">${pager(page, BOARD.path)}</span>`,
  );
}

function listEntry({ id, title, pinned, views, opening, replies }: Thread): string {
  const last = replies.at(-1) ?? opening;
  const href = escaped(threadPath(id));
  return `<tbody id="${pinned ? 'stickthread' : 'normalthread'}_${id}"><tr>
<td class="icn">${pinned ? '置顶' : ''}</td>
<th class="common"><a href="${href}" class="s xst">${escaped(title)}</a></th>
<td class="by"><cite>${authorLink(opening.author, 'xi2')}</cite><em><span>${when(opening.time)}</span></em></td>
<td class="num"><a href="${href}" class="xi2">${replies.length}</a><em>${views}</em></td>
<td class="by"><cite>${authorLink(last.author, 'xi2')}</cite>
<em><a href="forum.php?mod=redirect&amp;tid=${id}&amp;goto=lastpost#lastpost">${when(last.time)}</a></em></td>
</tr></tbody>`;
}

export function threadPage(thread: Thread, asked: number): string {
  const page = pageOf([thread.opening, ...thread.replies], FLOORS_A_PAGE, asked);
  const before = (page.number - 1) * FLOORS_A_PAGE;
  return frame(
    `${thread.title} - ${BOARD.name}`,
    'viewthread',
    `<div id="postlist" class="pl bm">
<table><tr>
<td class="pls ptn pbn"><div class="hm ptn">
<span class="xg1">查看:</span> <span class="xi1">${thread.views}</span><span class="pipe">|</span><span class="xg1">回复:</span> <span class="xi1">${thread.replies.length}</span>
</div></td>
<td class="plc ptm pbn vwthd"><h1 class="ts"><span id="thread_subject">${escaped(thread.title)}</span></h1>
<span class="xg1"><a href="${escaped(threadPath(thread.id))}">[本帖链接]</a></span></td>
</tr></table>
${page.items.map((floor, i) => floorBlock(thread.id, floor, before + i)).join('\n')}
</div>
${pager(page, threadPath(thread.id))}`,
  );
}

function floorBlock(threadId: number, floor: Floor, position: number): string {
  const { id, comments } = floor;
  const href =
    position === 0 ? threadPath(threadId) : `forum.php?mod=redirect&goto=findpost&ptid=${threadId}&pid=${id}`;
  const more =
    comments.length > COMMENTS_A_PAGE
      ? `<div class="pgs mbm mtn cl"><div class="pg"><a href="javascript:;" class="nxt" onclick="ajaxget('${commentsPath(threadId, floor)}&page=2', 'comment_${id}')">下一页</a></div></div>`
      : '';
  return `<div id="post_${id}"><table id="pid${id}" class="plhin" summary="pid${id}"><tr>
<td class="pls"><div id="favatar${id}" class="pls favatar"><div class="pi"><div class="authi">${authorLink(floor.author, 'xw1')}</div></div></div></td>
<td class="plc">
<div class="pi">
<strong><a href="${escaped(href)}" id="postnum${id}">${floorNames[position] ?? `<em>${position + 1}</em><sup>#</sup>`}</a></strong>
<div class="pti"><div class="authi"><em id="authorposton${id}">发表于 ${when(floor.time)}</em></div></div>
</div>
<div class="pct"><div class="pcb">
<div class="t_fsz"><table><tr><td class="t_f" id="postmessage_${id}">
${escaped(floor.text)}</td></tr></table></div>
<div id="comment_${id}" class="cm">${commentList(comments.slice(0, COMMENTS_A_PAGE))}${more}</div>
</div></div>
</td>
</tr></table></div>`;
}

function commentList(comments: readonly Comment[]): string {
  const rows = comments.map(
    ({ author, text, time }) => `<div class="pstl xs1 cl">
<div class="psta vm">${authorLink(author, 'xi2 xw1')}</div>
<div class="psti">${escaped(text)}&nbsp;
<span class="xg1">发表于 ${when(time)}</span></div>
</div>`,
  );
  return rows.length === 0 ? '' : `<h3 class="psth xs1">点评</h3>${rows.join('\n')}`;
}

/** One page of a reply's comments, which Discuz! loads into the thread's page. */
export function commentsFragment(threadId: number, floor: Floor, asked: number): string {
  const page = pageOf(floor.comments, COMMENTS_A_PAGE, asked);
  return commentList(page.items) + pager(page, commentsPath(threadId, floor), ` ajaxtarget="comment_${floor.id}"`);
}

/** Where a floor is shown: the last, unless one is named. */
export function floorPath(thread: Thread, floorId: number): string {
  const floors = [thread.opening, ...thread.replies];
  const named = floors.findIndex(({ id }) => id === floorId);
  const position = named < 0 ? floors.length - 1 : named;
  return `${threadPath(thread.id)}&page=${Math.floor(position / FLOORS_A_PAGE) + 1}#pid${floors[position]?.id}`;
}

export function noticePage(text: string): string {
  return frame('提示信息', 'viewthread', `<div id="messagetext" class="alert_error"><p>${text}</p></div>`);
}
