// The switch between light and dark colours. This script runs before the page is drawn, so that
// the page never flashes in the colours that the reader did not choose.
{
  const root = document.documentElement;
  // A browser may refuse storage; the choice then lasts for this page only.
  const withStorage = (use) => {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  };
  root.dataset.colours = withStorage((storage) => storage.getItem("colours")) ?? "";

  addEventListener("DOMContentLoaded", () => {
    const button = document.querySelector(".colours");
    button.hidden = false;
    button.onclick = () => {
      const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
      root.dataset.colours = (root.dataset.colours || system) === "dark" ? "light" : "dark";
      withStorage((storage) => storage.setItem("colours", root.dataset.colours));
    };
  });
}
