// Files from a drop or a picker.

import { naturalOrder } from "./format.ts";

/** The same bytes, not copied, under their path: two codecs' folders often hold the same names. */
const renamed = (file: File, path: string) => new File([file], path, { lastModified: file.lastModified });

/** A folder's files in the order a person would list them, without hidden ones such as macOS's `._a.ply`. */
const listed = (files: File[]) =>
  files.filter((file) => !file.name.includes("/.")).sort((a, b) => naturalOrder(a.name, b.name));

async function filesUnder(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [renamed(file, entry.fullPath.slice(1))];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  // A reader hands out about a hundred entries at a time.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return files;
    files.push(...(await Promise.all(entries.map(filesUnder))).flat());
  }
}

/** Every file of a drop, those in folders too. Call it during the event, after which the browser hides the items. */
export async function droppedFiles(transfer: DataTransfer): Promise<File[]> {
  const groups = [...transfer.items].map(async (item) => {
    const entry = item.webkitGetAsEntry();
    if (!entry?.isDirectory) return item.getAsFile() ?? [];
    return filesUnder(entry).then(listed, () => {
      throw new Error(`${entry.name}: the browser would not read this folder. Use the folder button instead.`);
    });
  });
  return (await Promise.all(groups)).flat();
}

/** Each new `File` waits for the browser's own process, so thousands at once would freeze the page. */
async function underTheirPaths(files: File[]): Promise<File[]> {
  const named: File[] = [];
  for (const file of files) {
    named.push(renamed(file, file.webkitRelativePath));
    if (named.length % 100 === 0) await new Promise((resolve) => setTimeout(resolve));
  }
  return named;
}

type Picker = { multiple?: boolean; accept?: string; webkitdirectory?: boolean };

/** Opens the browser's picker, and calls back unless the user closes it. */
export function choose(options: Picker, chosen: (files: File[]) => void): void {
  const input = Object.assign(document.createElement("input"), { type: "file", ...options });
  input.addEventListener("change", async () => {
    const files = [...(input.files ?? [])];
    chosen(input.webkitdirectory ? listed(await underTheirPaths(files)) : files);
  });
  input.click();
}
