// What the generated client uses of `http`, `collection` and `intl`, so that it builds without pub.

import 'dart:async';
import 'dart:convert';
import 'dart:io';

class Client {
  final _http = HttpClient();

  Future<Response> send(AbortableRequest request) async {
    final sent = await _http.openUrl(request.method, request.uri);
    request.headers.forEach(sent.headers.set);
    sent.contentLength = request.bodyBytes.length;
    final reply = await (sent..add(request.bodyBytes)).close();
    final headers = {'content-type': '${reply.headers.contentType}'};
    return Response(reply.statusCode, headers, await reply.expand((it) => it).toList());
  }
}

class AbortableRequest {
  AbortableRequest(this.method, this.uri, {Future<void>? abortTrigger});
  final String method;
  final Uri uri;
  final headers = <String, String>{};
  List<int> bodyBytes = [];
  set body(String text) => bodyBytes = utf8.encode(text);

  // The API has no forms or files, so the rest is only compiled.
  late int contentLength;
  late Map<String, String> bodyFields, fields;
  late List<MultipartFile> files;
  late StreamSink<List<int>> sink;
}

typedef AbortableStreamedRequest = AbortableRequest;
typedef AbortableMultipartRequest = AbortableRequest;
typedef MultipartRequest = AbortableRequest;

abstract class MultipartFile {
  int get length;
  Stream<List<int>> finalize();
}

class Response {
  Response(this.statusCode, this.headers, this.bodyBytes);
  static Future<Response> fromStream(Response response) async => response;
  final int statusCode;
  final Map<String, String> headers;
  final List<int> bodyBytes;
  String get body => utf8.decode(bodyBytes);
}

class ClientException implements Exception {}

class DeepCollectionEquality {
  const DeepCollectionEquality();
  bool equals(Object? one, Object? other) => throw UnimplementedError();
}

class DateFormat {
  DateFormat(String pattern);
}
