import { type RefObject, useEffect, useState } from 'react';
import { arrangeIn, type Placed, WEIGHT } from './shaped-layout.ts';
import { HEIGHT, oval, type Silhouette, WIDTH } from './silhouette.ts';
import type { CloudWord } from './word-cloud.tsx';

const SLICE_MS = 30;
const SAVED_SCALE = 2;

/** The words placed so far. They are placed a few at a time, so the page stays alive meanwhile. */
export function useShapedCloud(words: readonly CloudWord[], shape?: Silhouette): { placed: Placed[]; done: boolean } {
  const [progress, setProgress] = useState({ words, shape, placed: [] as Placed[], done: false });
  useEffect(() => {
    const placing = arrangeIn(shape ?? oval(), words, getComputedStyle(document.body).fontFamily, Boolean(shape));
    const placed: Placed[] = [];
    let timer = setTimeout(function work() {
      let done = false;
      for (const end = performance.now() + SLICE_MS; !done && performance.now() < end;) {
        const next = placing.next();
        if (next.done) done = true;
        else placed.push(next.value);
      }
      setProgress({ words, shape, placed: [...placed], done });
      if (!done) timer = setTimeout(work);
    });
    return () => clearTimeout(timer);
  }, [words, shape]);
  return { placed: progress.placed, done: progress.done && progress.words === words && progress.shape === shape };
}

interface CloudProps {
  ref: RefObject<SVGSVGElement | null>;
  placed: readonly Placed[];
  label: string;
  /** The props of the link that a word is. */
  linkOf: (text: string) => { href: string };
}

export function ShapedCloud({ ref, placed, label, linkOf }: CloudProps) {
  const view = `${-WIDTH / 2} ${-HEIGHT / 2} ${WIDTH} ${HEIGHT}`;
  return (
    <svg
      ref={ref}
      className="shaped-cloud"
      viewBox={view}
      role="group"
      aria-label={label}
      lang="zh"
      fontWeight={WEIGHT}
    >
      {placed.map(({ text, x, y, size, datum: { tone, hint, repeated } }, turn) => {
        const word = (
          <text key={turn} className={tone} x={x} y={y} fontSize={size} aria-hidden={repeated || undefined}>
            {text}
          </text>
        );
        if (repeated) return word;
        return (
          <a key={turn} aria-label={text} {...linkOf(text)}>
            <title>{hint}</title>
            {word}
          </a>
        );
      })}
    </svg>
  );
}

/** The cloud as it is shown, drawn again on a canvas: the page's policy lets no SVG be loaded as an image. */
export function pictureOf(svg: SVGSVGElement): Promise<Blob> {
  const canvas = new OffscreenCanvas(SAVED_SCALE * WIDTH, SAVED_SCALE * HEIGHT);
  const context = canvas.getContext('2d')!;
  context.fillStyle = getComputedStyle(svg).backgroundColor;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.setTransform(SAVED_SCALE, 0, 0, SAVED_SCALE, canvas.width / 2, canvas.height / 2);
  context.textAlign = 'center';
  for (const word of svg.querySelectorAll('text')) {
    const { fill, opacity, fontFamily } = getComputedStyle(word);
    const font = `${WEIGHT} ${word.getAttribute('font-size')}px ${fontFamily}`;
    Object.assign(context, { fillStyle: fill, globalAlpha: Number(opacity), font });
    context.fillText(word.textContent, Number(word.getAttribute('x')), Number(word.getAttribute('y')));
  }
  return canvas.convertToBlob({ type: 'image/png' });
}
