"""What an OpenAPI document no longer offers of an older one."""

from tests.support.release.schemas import Comparison, resolved


def breaks(old, new):
    found = []
    for path, operations in old["paths"].items():
        for method, was in operations.items():
            where = f"{method.upper()} {path}"
            if now := new["paths"].get(path, {}).get(method):
                found += _of_operation(where, old, new, was, now)
            else:
                found.append(f"{where}: is gone")
    return found


def _of_operation(where, old, new, was, now):
    inputs, answers = Comparison(old, new, is_input=True), Comparison(old, new, is_input=False)
    if was["operationId"] != now.get("operationId"):
        yield f"{where}: the operationId was {was['operationId']}, and is {now.get('operationId')}"
    ways_in = now.get("security", new.get("security", [{}]))
    if any(way not in ways_in for way in was.get("security", old.get("security", [{}]))):
        yield f"{where}: a way to authenticate is gone"

    olds, news = _inputs(old, was), _inputs(new, now)
    for name, given in news.items():
        if given.get("required") and not olds.get(name, {}).get("required"):
            yield f"{where} {name}: is now required"
    for name, given in olds.items():
        if name in news:
            yield from _of_content(f"{where} {name}", inputs, given, news[name])
        else:
            yield f"{where} {name}: is gone"

    for status, answer in was["responses"].items():
        if status in now["responses"]:
            pair = resolved(old, answer), resolved(new, now["responses"][status])
            yield from _of_content(f"{where} {status}", answers, *pair)
        else:
            yield f"{where} {status}: is gone"


def _inputs(document, operation):
    parameters = [resolved(document, each) for each in operation.get("parameters", ())]
    body = {"body": resolved(document, operation["requestBody"])} if "requestBody" in operation else {}
    return {f"{each['in']} {each['name']}": each for each in parameters} | body


def _of_content(where, comparison, was, now):
    yield from comparison.breaks(where, was.get("schema", {}), now.get("schema", {}))
    for media_type, content in was.get("content", {}).items():
        if media_type in now.get("content", {}):
            yield from _of_content(where, comparison, content, now["content"][media_type])
        else:
            yield f"{where}: {media_type} is gone"
