import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import icon from "../icon.svg";

const NAME = "Puzzle workbench";

export function Header({ title, children }: { title?: string; children?: ComponentChildren }) {
  useEffect(() => {
    document.title = title ? `${title} · ${NAME}` : NAME;
  }, [title]);
  return (
    <header>
      <a class="home" href="#gallery" aria-label="All puzzles" title="All puzzles">
        <img src={icon} alt="" width="32" height="32" />
      </a>
      <h1>{title ?? NAME}</h1>
      {children}
    </header>
  );
}
