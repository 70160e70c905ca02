import type { Description } from "../engine/pool.ts";

export function Rules({ about }: { about: Description }) {
  return (
    <section class="rules">
      <h2>Rules of {about.genreTitle}</h2>
      {about.rules.map((rule) => (
        <p key={rule}>{rule}</p>
      ))}
      {about.notes && <blockquote>{about.notes}</blockquote>}
      {about.author && <p class="quiet">Set by {about.author}</p>}
    </section>
  );
}
