// The server's refusals and warnings in English, by their codes.

export default {
  "place.of": "{place}: {words}",
  "place.file": "{file}",
  "place.sheet": "sheet {sheet}",
  "place.line": "line {line}",
  "place.document": "document {document}",

  "field.id": "Id",
  "field.text": "Text",
  "field.title": "Title",
  "field.published": "Publication date",
  "field.metadata": "Metadata",
  "field.spellings": "Spellings",
  "field.edits": "Corrections",

  "warning.mixed_batch":
    "These documents are of several kinds[: {names}]. Each topic makes a better table by itself.",
  "warning.few_documents":
    "Columns are found by comparing documents. Give more of one kind, or name the columns that you want.",
  "warning.unprocessable_document": "This document could not be analysed.",
  "warning.empty_column":
    "Nothing was found for a column that you asked for[: {names}]. Try another name, or fill a few of its cells and refill.",
  "warning.not_japanese": "This text is not Japanese.",
  "warning.document_not_analysed": "A document could not be analysed, and is in no topic.",
  "warning.unread_dates":
    "The publication date of {count} document could not be read[, such as {example}].|The publication dates of {count} documents could not be read[, such as {example}].",
  "warning.dates_without_year":
    "{count} publication date has no year[, such as {example}], and was left out.|{count} publication dates have no year[, such as {example}], and were left out.",
  "warning.several_articles": "It was read as one document, though it looks like {count} articles.",
  "warning.files_left_out":
    "{count} file of another type was left out[: {example}].|{count} files of other types were left out[, such as {example}].",
  "warning.attachments_left_out":
    "{count} attachment was left out[: {example}].|{count} attachments were left out[, such as {example}].",
  "warning.pages_without_text":
    "{count} page is a scan, and was not read.|{count} pages are scans, and were not read.",
  "warning.unread_characters": "{count} character could not be read.|{count} characters could not be read.",
  "warning.repeated_documents":
    "{count} document is also in another file.|{count} documents are also in another file.",
  "warning.other_sheets": "Other sheets also hold text[, such as {example}]. Options chooses the sheet.",
  "warning.rows_not_counted": "Rows that were not processed, or that do not fit, are not counted.",
  "warning.cell_cut": "Text over 32,767 characters was cut short, as Excel holds no more in a cell.",
  "warning.not_kept": "This browser could not store your work, so a reload would lose it.",
  "warning.more": " ({count} more like this)",
  "warning.other": "The server has a note on this result.",

  "error.unreachable": "The server cannot be reached. Check that it is running, then try again.",
  "error.unreadable_file": "It cannot be opened. For a folder, choose the files in it, or zip it.",
  "error.no_documents": "There are no documents to read.",
  "error.duplicate_id": "Two documents have the same id[: {value}].",
  "error.unknown_format":
    "This kind of file cannot be read. Save it as Excel, CSV, Word (.docx), PDF or text.",
  "error.bad_encoding": "The encoding is unclear. Save the file again as UTF-8.",
  "error.bad_file": "The file is empty or damaged. Open it and save it again.",
  "error.bad_csv": "A double quote is out of place.",
  "error.bad_json": "The JSON is broken.",
  "error.ragged_row":
    "The row has more cells than the header. Put double quotes around text that holds a comma.",
  "error.scanned_pdf": "This PDF is a scan, with no text in it. Run text recognition (OCR) on it first.",
  "error.password_protected": "The file has a password. Save a copy without one.",
  "error.missing_text": "A document has no text.",
  "error.unclear_sheet": "It is unclear which sheet holds the documents.",
  "error.unclear_text_column": "No column holds text.",
  "error.unknown_column": "There is no such column[: {value}].",
  "error.duplicate_column": "Two columns have the same name[: {value}].",
  "error.document_too_long": "The document has {value} characters, and the limit is {limit}. Split it.",
  "error.too_many_documents": "There are more than {limit} documents. Bring them in parts.",
  "error.too_many_files": "There are more than {limit} files. Bring them in parts.",
  "error.body_too_large":
    "This is more than the server takes at once[ ({megabytes} MB)]. Bring the documents in parts.",
  "error.input_too_large":
    "The files unpack to more than the server takes[ ({megabytes} MB)]. Bring them in parts.",
  "error.job_too_large": "These documents are more than the server can work on at once. Bring them in parts.",
  "error.file_too_complex": "The file is too complex to read. Copy its text into a new file.",
  "error.too_many_cells": "The table has too many cells[: the limit is {limit}].",
  "error.too_many_values": "The file holds too many items. Bring it in parts.",
  "error.too_many_options": "The lists of words in Options are too long.",
  "error.too_deep": "The data is nested too deeply.",
  "error.grid_too_large": "The table is too large for this format. Choose JSON, or fewer columns.",
  "error.too_large_for_method":
    "This method cannot take so many documents. Choose the default method in Options.",
  "error.path_too_deep": "A document's topic path has more than {limit} levels.",
  "error.too_many_topics": "The documents name more than {limit} topics.",
  "error.invalid_input": "[{field}: ]This cannot be used[: {value}].",
  "error.invalid_input.missing": "[{field}: ]Something that is needed is missing.",
  "error.invalid_input.too_long": "[{field}: ]There are too many[; the limit is {limit}].",
  "error.invalid_input.string_too_long": "[{field}: ]It is too long[; the limit is {limit} characters].",
  "error.no_columns": "The documents share no columns. Give five or more of one kind, or name the columns.",
  "error.method_has_no_schema":
    "Only a table of phrases by the default method can be saved as a schema. Choose these in Options.",
  "error.invalid_schema": "This is not a whole schema. Export it again.",
  "error.invalid_schema_name":
    "A schema cannot have this name. Use letters, digits, _ - and . with no spaces.",
  "error.invalid_span": "A correction does not match the text of document {value}.",
  "error.newer_schema_format": "A later release of Hayami saved this schema.",
  "error.damaged_schema": "This schema is damaged. Import it again, or delete it.",
  "error.schema_not_found": "The schema {value} has been deleted.",
  "error.schema_exists": "Someone has just saved a schema named {value}. Save again to choose.",
  "error.schema_too_large": "The schema would be too large. Drop some columns, or save fewer corrections.",
  "error.too_many_schemas": "There are already {limit} schemas. Delete one first.",
  "error.precondition_failed":
    "Someone else has changed or deleted this schema. Your changes are still here: save them under another name.",
  "error.unknown_axis": "There is nothing of this name to count.",
  "error.no_topics": "These documents have no topics to count by.",
  "error.no_amounts": "{value} holds no amounts. Count its commonest values instead.",
  "error.no_dates": "{value} holds no dates that can be counted in this way.",
  "error.unknown_unit": "No amount can be given in this unit[: {value}].",
  "error.too_many_bars": "That would be too many bars. Choose a longer period.",
  "error.too_many_crossings": "That cross-tabulation would be too large. Choose fewer bars.",
  "error.job_not_found": "The server no longer has this work; it may have restarted. Try again.",
  "error.job_cancelled": "The work was cancelled on the server.",
  "error.worker_lost": "The server failed again and again on these documents. Try fewer at a time.",
  "error.model_unavailable":
    "The server could not load its model. Choose the fast model in Options, or tell whoever runs the server.",
  "error.storage_unusable": "The server cannot store schemas. Tell whoever runs it.",
  "error.403": "The server does not answer at this address. Ask whoever runs it for the right one.",
  "error.404": "It was not found.",
  "error.413": "This is more than the server takes. Bring the documents in parts.",
  "error.422": "There is a problem with the input.",
  "error.429": "The server is busy. Try again shortly.",
  "error.502": "The server does not answer. Try again shortly.",
  "error.503": "The server is not ready. Try again shortly.",
  "error.504": "The server does not answer. Try again shortly.",
  "error.other": "That did not work. If it happens again, tell whoever runs the server.",
};
