// Types for dom.js, and what the site adds to the DOM's own.

type Child = Node | string | number | false | null | undefined | Child[];

type Listeners = { [Type in keyof HTMLElementEventMap as `on${Type}`]?: (event: HTMLElementEventMap[Type]) => unknown };
type Attributes = Listeners & Fields;

type LastWord<S> = S extends `${string} ${infer Rest}` ? LastWord<Rest> : S;
type UpTo<S, Mark extends string> = S extends `${infer Start}${Mark}${string}` ? Start : S;
type TagOf<Selector> = UpTo<UpTo<UpTo<UpTo<LastWord<Selector>, "[">, ":">, ".">, "#">;

/** The element that a selector finds, by its tag: "form#join" finds an HTMLFormElement. */
type ElementOf<Selector> =
  TagOf<Selector> extends infer Tag extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Tag] : HTMLElement;

type FormControl = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

interface Element {
  closest<Selector extends string>(selector: Selector): ElementOf<Selector> | null;
}

interface DocumentEventMap {
  /** A table's match has changed. */
  table: CustomEvent<Match>;
}
