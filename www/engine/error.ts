// The one kind of error that the library rejects with.

/** What a call was given. */
export type Input = "reference" | "distorted" | "model" | "normals";

/** An error as plain data, which is all that crosses from a worker. */
export interface Failure {
  /** What went wrong, for programs. docs/embedding.md lists the kinds. */
  kind: string;
  message: string;
  /** The name of the file at fault. */
  file?: string;
  input?: Input;
}

export class PointGradeError extends Error implements Failure {
  override readonly name = "PointGradeError";
  readonly kind: string;
  readonly file?: string;
  readonly input?: Input;

  constructor({ kind, message, file, input }: Failure, cause?: unknown) {
    super(message, cause === undefined ? undefined : { cause });
    this.kind = kind;
    this.file = file;
    this.input = input;
  }
}

/** @internal */
export function fileError(kind: string, file: string, problem: string, cause?: unknown): PointGradeError {
  return new PointGradeError({ kind, file, message: `${file}: ${problem}` }, cause);
}

/**
 * Says which input a step was working on, if it fails.
 * @internal
 */
export async function blaming<T>(input: Input, step: Promise<T>): Promise<T> {
  try {
    return await step;
  } catch (error) {
    const isAboutFile = error instanceof PointGradeError && error.file !== undefined && !error.input;
    if (!isAboutFile) throw error;
    throw new PointGradeError({ kind: error.kind, message: error.message, file: error.file, input }, error.cause);
  }
}
