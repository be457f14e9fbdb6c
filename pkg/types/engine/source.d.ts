/** A file: its bytes, or its URL. In Node, a string that is not a URL is a path. */
export type Source = File | Blob | ArrayBuffer | ArrayBufferView | URL | string;
