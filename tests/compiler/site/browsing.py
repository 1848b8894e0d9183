"""Drive the system's headless Chromium. Selenium gets both paths, so it downloads nothing."""

import json
import os
import shutil

from selenium import webdriver

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-dev-shm-usage",
)


def find_browser_paths():
    """Return the paths of the browser and its driver, each None if not on PATH."""
    return next(filter(None, map(shutil.which, BROWSERS)), None), shutil.which("chromedriver")


def start_browser():
    options = webdriver.ChromeOptions()
    options.binary_location, driver = find_browser_paths()
    for flag in FLAGS:
        options.add_argument(flag)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


def set_emulation(browser, width=1280, height=900, scheme="light", media="screen"):
    size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
    features = [{"name": "prefers-color-scheme", "value": scheme}]
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": media, "features": features})


def get_texts(browser, selector):
    script = "return [...document.querySelectorAll(arguments[0])].map((node) => node.innerText)"
    return [" ".join(text.split()) for text in browser.execute_script(script, selector)]


def get_requested_urls(browser):
    """Return the URLs requested since the last call."""
    events = (json.loads(record["message"])["message"] for record in browser.get_log("performance"))
    return [
        event["params"]["request"]["url"]
        for event in events
        if event["method"] == "Network.requestWillBeSent"
    ]


def find_min_contrast(browser):
    """Return the lowest WCAG contrast ratio on the page, and the text that has it."""
    return browser.execute_script("""
        const channels = (colour) => colour.match(/[\\d.]+/g).map(Number);
        const linear = (v) => ((v /= 255) <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4);
        const luma = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b);
        const getBackground = (element) => {
          const colour = channels(getComputedStyle(element).backgroundColor);
          return colour[3] === 0 ? getBackground(element.parentElement) : colour;
        };
        const ratios = [];
        const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
        while (walker.nextNode()) {
          const { data, parentElement: element } = walker.currentNode;
          if (!data.trim() || element.localName === "title") continue;
          const style = getComputedStyle(element);
          const color = channels(element instanceof SVGElement ? style.fill : style.color);
          const [low, high] = [luma(color), luma(getBackground(element))].sort((a, b) => a - b);
          ratios.push([(high + 0.05) / (low + 0.05), data]);
        }
        return ratios.sort((a, b) => a[0] - b[0])[0];
    """)
