const STALLED_MS = 30_000;

/** A whole file, with a call for each piece that arrives. */
export async function download(url: string, onBytes?: (bytes: number) => void): Promise<Blob> {
  const stall = new AbortController();
  const giveUp = () => stall.abort(new Error("the download stalled"));
  let timer = setTimeout(giveUp, STALLED_MS);
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, out) {
      clearTimeout(timer);
      timer = setTimeout(giveUp, STALLED_MS);
      onBytes?.(piece.length);
      out.enqueue(piece);
    },
  });
  try {
    const response = await fetch(url, { signal: stall.signal });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return await new Response(response.body?.pipeThrough(counter)).blob();
  } finally {
    clearTimeout(timer);
  }
}
