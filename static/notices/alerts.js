// Offers alerts, or says why this browser cannot take them. It asks for permission only on a tap.

const form = document.getElementById("subscribe");

function show(state) {
  for (const part of document.querySelectorAll("[data-when]")) part.hidden = part.dataset.when !== state;
}

function obstacle() {
  if (!isSecureContext) return "insecure";
  // Only iOS has `standalone`, and it has Web Push only in an app on the home screen.
  if (!window.PushManager || !navigator.serviceWorker) return navigator.standalone === false ? "ios" : "unable";
  return Notification.permission === "denied" ? "denied" : null;
}

const offer = () => show(obstacle() ?? "offer");

async function subscribe() {
  if ((await Notification.requestPermission()) !== "granted") return offer();
  await navigator.serviceWorker.register("/sw.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  await (await pushManager.getSubscription())?.unsubscribe(); // it may be for another key, or dead
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: form.dataset.key });
  const { endpoint, keys } = subscription.toJSON();
  for (const [name, value] of Object.entries({ endpoint, ...keys })) form.elements[name].value = value;
  form.submit();
}

form.querySelector("button").addEventListener("click", async ({ currentTarget }) => {
  const end = feedback.wait(currentTarget);
  document.getElementById("failed").hidden = true;
  await subscribe().catch(() => (document.getElementById("failed").hidden = false));
  end();
});

// A browser may lose its subscription and tell nobody. The site then forgets it too, and offers again.
async function check() {
  const registration = await navigator.serviceWorker.getRegistration();
  const subscription = await registration?.pushManager.getSubscription();
  if (subscription?.endpoint === form.dataset.endpoint && !obstacle()) show("on");
  else document.getElementById("unsubscribe").submit();
}

// Where there is no Web Push at all, the login may be shared with an app on the home screen that has it.
if (form.dataset.endpoint && window.PushManager) check().catch(offer);
else offer();
