// Goes into each cart's page, ahead of the runtime. The pages of version 0.1.0 shared one disk.
// On its first visit a page copies that disk, and its cart resumes it if the game is its own.
{
  const prefix = document.getElementById("wasm4-disk-prefix").textContent;
  const shared = localStorage.getItem("Plyweight-disk");
  if (shared !== null && localStorage.getItem(`${prefix}-adopted`) === null) {
    localStorage.setItem(`${prefix}-disk`, localStorage.getItem(`${prefix}-disk`) ?? shared);
    // Without this mark, the game would come back after the runtime's Clear Disk.
    localStorage.setItem(`${prefix}-adopted`, "");
  }
}
