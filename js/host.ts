/** The part of anywidget's model that the widgets use, and the arrays that travel through it. */

export interface Host {
  get(key: string): unknown;
  set(key: string, value: unknown): void;
  save_changes(): void;
  on(event: string, callback: (...args: never[]) => void): void;
  off(event: string, callback: (...args: never[]) => void): void;
  send(content: unknown): void;
}

export function listen(
  host: Host,
  event: string,
  callback: (...args: never[]) => void,
  signal: AbortSignal,
): void {
  host.on(event, callback);
  signal.addEventListener("abort", () => host.off(event, callback));
}

const ARRAYS = { float64: Float64Array, int32: Int32Array, uint8: Uint8Array };

/** The inverse of `pack` in widgets/wire.py. */
export function unpack<T>(packed: unknown, buffers: DataView[]): T {
  const visit = (value: unknown): unknown => {
    if (value === null || typeof value !== "object") return value;
    if (Array.isArray(value)) return value.map(visit);
    if ("$number" in value) return Number(value.$number);
    if ("$array" in value && "buffer" in value) {
      const { buffer, byteOffset, byteLength } = buffers[value.buffer as number];
      // A copy, since a message's buffers need not be aligned.
      const bytes = buffer.slice(byteOffset, byteOffset + byteLength) as ArrayBuffer;
      return new ARRAYS[value.$array as keyof typeof ARRAYS](bytes);
    }
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, visit(item)]));
  };
  return visit(packed) as T;
}

/** Packed data as a synced trait holds them. */
export interface Packed {
  content: unknown;
  buffers: DataView[];
}

/** Packed data whose buffers are base64 text, as a file holds them. */
export function fromText({ content, buffers }: { content: unknown; buffers: string[] }): Packed {
  const decode = (text: string) => {
    const binary = atob(text), bytes = new Uint8Array(binary.length);
    for (let k = 0; k < bytes.length; k++) bytes[k] = binary.charCodeAt(k);
    return new DataView(bytes.buffer);
  };
  return { content, buffers: buffers.map(decode) };
}
