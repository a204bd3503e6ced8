// A portrait's value is a small JPEG as a data URL, so it is stored, saved and undone like any other.
const PORTRAIT_PIXELS = 640;

function showPortrait(frame, text) {
  const picture = frame.querySelector(".portrait-own");
  // A loaded file may hold anything here, and must not make the page fetch it.
  const isPicture = text.startsWith("data:image/");
  if (isPicture && picture.src !== text) picture.src = text;
  picture.hidden = !isPicture;
  frame.querySelector(".portrait-remove").hidden = text === "";
}

async function shrunkPicture(file) {
  const picture = await createImageBitmap(file);
  const scale = Math.min(1, PORTRAIT_PIXELS / Math.max(picture.width, picture.height));
  const [width, height] = [picture.width, picture.height].map((side) => Math.ceil(side * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "white", imageSmoothingQuality: "high" });
  pen.fillRect(0, 0, width, height);
  pen.drawImage(picture, 0, 0, width, height);
  return canvas.toDataURL("image/jpeg", 0.85);
}

function connectPortrait(frame, onUnreadable) {
  const control = frame.querySelector(".slot");
  const chooser = Object.assign(document.createElement("input"), { type: "file", accept: "image/*" });
  function enter(text) {
    control.value = text;
    for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
  }
  chooser.addEventListener("change", async () => {
    if (chooser.files.length) await shrunkPicture(chooser.files[0]).then(enter, onUnreadable);
    chooser.value = "";
  });
  frame.querySelector(".portrait-choose").addEventListener("click", () => chooser.click());
  frame.querySelector(".portrait-remove").addEventListener("click", () => enter(""));
}
