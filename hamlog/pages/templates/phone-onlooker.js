// The onlookers' page only follows the table.
(() => {
  const { byId } = table;
  link.follow(({ table: { names, frame, problem } }) => {
    byId("table").hidden = !frame;
    if (frame) table.draw(names, frame, frame);
    byId("phone").classList.toggle("no-rows", Boolean(frame) && !frame.rows.length);
    byId("sentence").textContent = problem || (frame ? frame.sentence : say("phone.waiting"));
  });
})();
