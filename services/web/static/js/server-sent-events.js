/**
 * Parses a stream of server-sent events, as this server writes them: one line for each field.
 * @param {ReadableStream<BufferSource>} body
 * @param {() => void} onChunk Runs whenever bytes arrive, heartbeats included.
 * @returns {AsyncGenerator<{ data: string, id?: string, event?: string }>}
 */
export async function* readMessages(body, onChunk) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let incomplete = "";
  for (;;) {
    const chunk = await reader.read();
    if (chunk.done) return;
    onChunk();
    const blocks = (incomplete + chunk.value).split("\n\n");
    incomplete = blocks.pop() ?? "";
    for (const block of blocks) {
      const message = Object.fromEntries(block.split("\n").map((line) => line.split(/: ?(.*)/s, 2)));
      if (message.data) yield message;
    }
  }
}
