# What json-server makes of a file that holds {"posts": [], "comments": []}.
openapi: 3.1.0
info: {title: Blog, version: "1"}
paths:
  /posts:
    get:
      operationId: listPosts
      responses:
        200:
          description: All posts
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Post"}}}}
    post:
      requestBody: {$ref: "#/components/requestBodies/Post"}
      responses:
        201: {$ref: "#/components/responses/Post"}
  /posts/{id}:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      responses: &post-or-none
        200: {$ref: "#/components/responses/Post"}
        404: {description: No such post}
    put:
      requestBody: {$ref: "#/components/requestBodies/Post"}
      responses: *post-or-none
    patch:
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/PostFields"}}}
      responses: *post-or-none
    delete:
      responses:
        200: {description: Deleted}
        404: {description: No such post}
  /posts/{id}/comments:
    get:
      parameters: [{$ref: "#/components/parameters/Id"}]
      responses:
        200:
          description: The post's comments
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Comment"}}}}
  /comments:
    post:
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/Comment"}}}
      responses:
        201: {$ref: "#/components/responses/Comment"}
  /comments/{id}:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      responses:
        200: {$ref: "#/components/responses/Comment"}
        404: {description: No such comment}
    delete:
      responses:
        200: {description: Deleted}
        404: {description: No such comment}
components:
  parameters:
    Id: {name: id, in: path, required: true, schema: {type: integer}}
  requestBodies:
    Post:
      content: {application/json: {schema: {$ref: "#/components/schemas/Post"}}}
  responses:
    Post:
      description: The post
      content: {application/json: {schema: {$ref: "#/components/schemas/Post"}}}
    Comment:
      description: The comment
      content: {application/json: {schema: {$ref: "#/components/schemas/Comment"}}}
  schemas:
    PostFields:
      properties:
        title: {type: string, minLength: 1, maxLength: 80}
        state: {type: string, enum: [draft, published]}
        views: {type: integer, minimum: 0}
        tags: {type: array, items: {type: string}}
    Post:
      allOf:
        - {required: [title], properties: {id: {type: integer, readOnly: true}}}
        - $ref: "#/components/schemas/PostFields"
    Comment:
      required: [postId, body]
      properties:
        id: {type: integer, readOnly: true}
        postId: {type: integer}
        body: {type: string}
