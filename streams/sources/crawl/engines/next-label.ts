/** What a pager calls its next page. The next article, 下一篇, is another matter. */
export const nextLabel = /^(下一?[页頁]|[后後]一?[页頁]|next( page)?)\s*[>»›→]*$/i;
