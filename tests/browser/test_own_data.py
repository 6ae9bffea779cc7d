import numpy as np
import openpyxl
import pytest
from selenium.webdriver.common.keys import Keys

from harness.servers import wait_for
from tests import by_hand
from tests.pixels import drag, place_of


def offer(page, path):
    page.click("#open-data").find("#data-file").send_keys(str(path))
    return previewed(page)


def previewed(page):
    wait_for(lambda: page.text("#data-message") not in ("", "Reading…"), 60)
    return page


def use(page):
    page.click("#use-data")
    wait_for(lambda: "data=own" in page.driver.current_url)
    return page.settle()


def ends_at(page, xs, ys):
    ending = page.readout["theta0"], page.readout["theta1"]
    return page.verdict == "converged" and ending == pytest.approx(
        by_hand.best_line(xs, ys)[:2], rel=2e-3
    )


def test_a_messy_file_converges_stays_text_and_travels_in_the_link(page, tmp_path):
    path = tmp_path / "<i>flats.csv"
    text = "<b>Jahr</b>;Größe €\n2019;1,5\n2020;2,25\n2021;NA\n2022;4,0\n"
    path.write_text(text, encoding="cp1252")
    assert "3 rows ready" in offer(page.open(), path).text("#data-message")
    assert ends_at(use(page), [2019, 2020, 2022], [1.5, 2.25, 4])
    assert page.text("#hypothesis .xtitle") == "<b>Jahr</b>"
    assert page.run("return document.querySelectorAll('#lab b, #lab i').length") == 0
    link = page.click("#open-share").find("#share-link").get_property("value")
    assert page.find("#qr").get_property("naturalWidth") > 20
    assert page.click("#copy").text("#copy") == "Copied"
    assert ends_at(page.open(link.split("#")[1]), [2019, 2020, 2022], [1.5, 2.25, 4])
    page.open(link.split("#")[1][:-20])
    assert "cut short" in page.text("#missing")
    assert not page.find("#hypothesis").is_displayed()


def test_pasted_cells_that_read_two_ways_ask_which(page):
    page.open().click("#open-data").find("#data-paste").send_keys("1,200;3\n2,400;5\n3,100;8")
    assert "decimal mark" in previewed(page).text("#data-message")
    assert not page.find("#use-data").is_enabled()
    use(previewed(page.choose("#pick-decimal", "comma")))
    assert ends_at(page, [1.2, 2.4, 3.1], [3, 5, 8])


def test_a_workbook_offers_its_sheets_and_columns(page, tmp_path):
    book = openpyxl.Workbook()
    for row in (["a", "b"], [1, 2], [3, 9]):
        book.active.append(row)
    sheet = book.create_sheet("second")
    for row in (["p", "q", "r"], [5, 1, 7], [2, 4, 1], [9, 6, 2]):
        sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    offer(page.open(), tmp_path / "book.xlsx").choose("#pick-sheet", "second")
    use(previewed(previewed(page).choose("#pick-y", "1")))
    assert ends_at(page, [5, 2, 9], [1, 4, 6])


def test_a_failed_load_leaves_the_scene_untouched(page, tmp_path):
    before = page.open("alpha=0.3&step=9").readout
    for content, cause in ((b"5,1\n5,2\n5,3\n", "Every x equals 5"), (b"1" * 27_000_000, "25 MB")):
        (path := tmp_path / f"{len(content)}.csv").write_bytes(content)
        assert cause in offer(page, path).text("#data-message")
        assert not page.find("#use-data").is_enabled()
        assert page.press(Keys.ESCAPE).readout == before


def test_large_data_survives_a_reload_and_alpha_sends_no_rows(page, tmp_path):
    x, noise = np.random.default_rng(0).normal(5, 2, (2, 20_000))
    np.savetxt(path := tmp_path / "large.txt", np.column_stack([x, 3 * x + noise]))
    before = use(offer(page.open(), path)).readout
    assert before["theta1"] == pytest.approx(np.polyfit(x, 3 * x + noise, 1)[0], rel=1e-3)
    assert "3,000 of 20,000" in page.text("#hypothesis-note")
    link = page.driver.current_url.split("#")[1]
    assert page.open(link).readout == before
    page.fill("#alpha-box", "0.01")
    assert page.run("return requests.at(-1).size") < 2000
    page.click("#open-share")
    assert "Send the data file" in page.text("#share-answer")

    page.command("Storage.clearDataForOrigin", origin=page.url[:-1], storageTypes="all")
    assert "Load the same file" in page.open(f"{link}&step=3").text("#missing")
    assert use(offer(page, path)).readout["step"] == 3


def test_points_can_be_added_dragged_and_deleted_with_undo(page):
    def points():
        trace = page.run("return document.querySelector('#hypothesis .backdrop').data[0]")
        return trace["x"], trace["y"]

    page.open("data=three-houses&steps=9000").click("#more").click("#edit-points")
    original = points()
    page.tap(*place_of(page, "hypothesis", 1500, 700))
    added = points()
    assert (added[0][3], added[1][3]) == pytest.approx((1500, 700), abs=8)
    drag(page, place_of(page, "hypothesis", 1500, 700), place_of(page, "hypothesis", 2500, 100))
    assert (points()[0][3], points()[1][3]) == pytest.approx((2500, 100), abs=8)
    assert ends_at(page, *points())
    page.tap(*place_of(page, "hypothesis", original[0][0], original[1][0]), clicks=2)
    assert points()[0][:2] == original[0][1:]
    page.click("#undo").click("#undo")
    assert points() == added
    page.click("#undo")
    assert points() == original
