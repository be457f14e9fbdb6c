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
export declare class PointGradeError extends Error implements Failure {
    readonly name = "PointGradeError";
    readonly kind: string;
    readonly file?: string;
    readonly input?: Input;
    constructor({ kind, message, file, input }: Failure, cause?: unknown);
}
