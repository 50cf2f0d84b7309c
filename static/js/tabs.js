// A sheet's tab opens at its top, however far down the last one was read.

document.addEventListener("change", ({ target }) => {
  const body = target.closest(".sheet-tabs")?.parentElement;
  if (body && body.getBoundingClientRect().top < 0) body.scrollIntoView();
});
