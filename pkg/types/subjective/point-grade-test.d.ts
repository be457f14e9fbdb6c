import "../element/point-grade.js";
import type { PointGradeTestEvents, Vote } from "./types.js";
export type { CameraSample, Display, PointGradeTestEvents, Vote } from "./types.js";
export declare class PointGradeTest extends HTMLElement {
    #private;
    /** The plan's URL. */
    src: string | null;
    /** Who votes. Without it, the first screen asks. */
    subject: string | null;
    /** Checks the plan and lists the stored votes, for the experimenter, in place of running the test. */
    check: boolean;
    /** This subject's votes on this plan, oldest first, with those on trials that it no longer lists. */
    get votes(): Vote[];
    /** The votes file, which `pointgrade votes` reads. Until there is a subject, it has every subject's votes. */
    csv(): Promise<string>;
    /** Deletes this subject's votes from the browser, and starts over. Rejects while any has yet to be posted. */
    forget(): Promise<void>;
}
type Listening = <Name extends keyof PointGradeTestEvents>(type: Name, listener: (event: PointGradeTestEvents[Name]) => void, options?: boolean | AddEventListenerOptions) => void;
/** The element, with its events typed. */
export type PointGradeTestElement = {
    addEventListener: Listening;
    removeEventListener: Listening;
} & PointGradeTest;
declare global {
    interface HTMLElementTagNameMap {
        "point-grade-test": PointGradeTestElement;
    }
}
