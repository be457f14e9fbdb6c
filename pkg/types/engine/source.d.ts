/** A file: its bytes, or its URL. In Node, a string that is not a URL is a path. */
export type Source = File | Blob | ArrayBuffer | ArrayBufferView | URL | string;
/** `name` is for a source that has none. */
export declare function toFile(source: Source, signal?: AbortSignal, name?: string): Promise<File>;
