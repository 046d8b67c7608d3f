"""The job page in headless Chromium."""

import os
import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from ui_harness import ID, NASTY_SHOWN, START, VERSION_1_ID

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --no-proxy-server"""


class Page:
    def __init__(self, driver: webdriver.Chrome):
        self.driver = driver
        self.open = driver.get
        self.run = driver.execute_script

    def find(self, selector: str):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def text(self, selector="main") -> str:
        return self.run("return document.querySelector(arguments[0])?.innerText ?? ''", selector)

    def wait_for(self, text: str, selector="main") -> None:
        WebDriverWait(self.driver, 60, 0.05).until(lambda _: text in self.text(selector), text)

    def emulate(self, width: int, scheme: str) -> None:
        screen = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})

    def tooltip(self, selector: str) -> str:
        webdriver.ActionChains(self.driver, 0).move_to_element_with_offset(
            self.find(selector), 3, -10
        ).perform()
        return self.text(f"{selector} + .tip")


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in FLAGS.split() + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as driver:
        yield driver


@pytest.fixture
def page(browser, url):
    """Fails its test on any error in the console, a request that the policy refused included."""
    page = Page(browser)
    page.emulate(1280, "light")
    yield page
    page.open("about:blank")
    assert browser.get_log("browser") == []


def test_a_real_skewed_job(page, url, start_job):
    page.open(url)
    page.wait_for("No jobs yet")
    text = "".join(f"hot hot hot w{n % 100}\n" for n in range(40_000))
    options = ["-Dskew.maxvalues=9999", "-Dmapreduce.job.reduces=4"]
    assert start_job("examples/skew", text, *options).wait() == 0
    page.wait_for("Succeeded")
    page.find("a.job").click()
    page.wait_for('Skew: key "hot" is ')
    assert "hot" in page.text(".keys code")
    assert page.text(".loads").count("Reducer") == 4
    assert "Map output records\n160,000" in page.text(".groups")
    assert "skew.maxvalues" in page.text(".settings")
    assert "mapreduce.framework.name" not in page.text(".settings")
    assert "Received 120000 values for key hot" in page.text(".log")


def test_a_running_job_is_followed_until_it_dies(page, url, start_job):
    job = start_job("tests/programs/misbehave", "a\n", "-Dtest.deed=hang", "-Dtest.place=map a")
    page.open(url)
    page.wait_for("Running")
    page.run("document.querySelector('a.job').click()")
    page.wait_for("so far")
    job.kill()
    page.wait_for("Died", "header")
    assert "ended without recording a result" in page.text()


@pytest.mark.parametrize("served", [True, False], ids=["served", "report"])
def test_users_text_stays_text(page, url, history, served):
    history.add_nasty()
    history.tusk("job", "-report", ID, "report.html")
    page.open(f"{url}#{ID}" if served else Path("report.html").resolve().as_uri())
    page.wait_for(NASTY_SHOWN, "h1")
    for place in [".keys", ".callout h2", ".callout pre", ".log", "dt", "dd"]:
        assert NASTY_SHOWN in page.text(place)
    assert NASTY_SHOWN in page.tooltip("canvas")
    assert page.run("return document.querySelectorAll('main img, main a').length") == 0
    loaded = page.run("return performance.getEntriesByType('resource').map(each => each.name)")
    assert loaded == ([f"{url}jobs/{ID}"] if served else [])


def test_a_yarn_job_links_to_its_resource_manager(page, url, history):
    history.add_version_1()
    page.open(f"{url}#{VERSION_1_ID}")
    page.wait_for("tusk logs -applicationId application_1700000000000_0007")
    assert page.find("header a").get_attribute("href").startswith("http://rm.example:8088/")
    assert "9,007,199,254,740,993" in page.text(".groups")


def test_the_list_filters_and_names_what_it_skipped(page, url, history):
    history.add(name="alpha")
    history.add(name="beta", job_id="job_local1_0002")
    (history.folder / "job_local1_0003.job").write_text("tusk-history\t2\n")
    page.open(url)
    page.wait_for("a newer Tusk")
    page.find("input").send_keys("BET")
    assert "beta" in page.text(".jobs")
    assert "alpha" not in page.text(".jobs")


def test_it_fits_a_phone_and_follows_the_colour_scheme(page, url, history):
    history.add_nasty()
    backgrounds = set()
    for address, scheme in [(url, "light"), (f"{url}#{ID}", "dark")]:
        page.emulate(360, scheme)
        page.open(address)
        page.wait_for("Failed" if address == url else "Timeline")
        assert page.run("return document.documentElement.scrollWidth") <= 360
        backgrounds.add(page.find("body").value_of_css_property("background-color"))
    assert len(backgrounds) == 2


def test_ten_thousand_tasks_make_few_elements(page, url, history):
    maps = [("map", n, START + n * 50, START + n * 50 + 900, 1, 1, 1, "", 3) for n in range(8000)]
    loads = [900 if n == 1234 else 10 for n in range(2000)]
    times = (START + 500_000, START + 600_000)
    reducers = [("reduce", n, *times, load, 1, 1, "") for n, load in enumerate(loads)]
    history.add(*maps, *reducers, maps=24_000, reducers=2000)
    page.open(f"{url}#{ID}")
    page.wait_for("24,000 of 24,000 tasks")
    assert page.text(".loads").startswith("Reducer 1234")
    assert page.tooltip(".pair canvas").startswith("Reducer ")
    assert page.run("return document.querySelectorAll('*').length") < 300
    page.find(".choice button:last-child").click()
    assert "1 min 40 s" in page.text(".loads")
